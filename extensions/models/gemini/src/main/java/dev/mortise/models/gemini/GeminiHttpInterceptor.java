package dev.mortise.models.gemini;

import static java.util.Objects.requireNonNull;

import dev.mortise.models.common.sdk.SdkTransport;
import java.io.IOException;
import java.io.InputStream;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.Okio;

/** Hands the SDK's requests to the transport, which throws for any status but success, and signs them if need be. */
record GeminiHttpInterceptor(SdkTransport transport) implements Interceptor {
    @Override
    public Response intercept(Chain chain) throws IOException {
        Request request = chain.request();
        var json = new Buffer();
        requireNonNull(request.body()).writeTo(json);
        Headers headers =
                request.headers().newBuilder().removeAll("Authorization").build();
        InputStream body = transport.post(request.url().toString(), headers.names(), headers::values, json::writeTo);
        return new Response.Builder()
                .request(request)
                .protocol(Protocol.HTTP_1_1)
                .code(200)
                .message("OK")
                .body(ResponseBody.create(Okio.buffer(Okio.source(body)), null, -1))
                .build();
    }
}
