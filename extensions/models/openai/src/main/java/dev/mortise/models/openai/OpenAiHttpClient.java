package dev.mortise.models.openai;

import static java.util.Objects.requireNonNull;

import com.openai.core.RequestOptions;
import com.openai.core.http.Headers;
import com.openai.core.http.HttpClient;
import com.openai.core.http.HttpRequest;
import com.openai.core.http.HttpResponse;
import dev.mortise.models.common.sdk.SdkTransport;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;

/** Hands the SDK's requests to the transport. */
record OpenAiHttpClient(SdkTransport transport) implements HttpClient {
    @Override
    public HttpResponse execute(HttpRequest request, RequestOptions options) {
        Headers headers = request.headers();
        return new Success(transport.post(
                request.url(), headers.names(), headers::values, requireNonNull(request.body())::writeTo));
    }

    @Override
    public CompletableFuture<HttpResponse> executeAsync(HttpRequest request, RequestOptions options) {
        throw new UnsupportedOperationException("Calls block their thread");
    }

    @Override
    public void close() {}

    /** The transport has thrown for any other status, and closes the body itself. */
    private record Success(InputStream body) implements HttpResponse {
        @Override
        public int statusCode() {
            return 200;
        }

        @Override
        public Headers headers() {
            return Headers.builder().build();
        }

        @Override
        public void close() {}
    }
}
