package dev.mortise.models.anthropic;

import com.anthropic.core.RequestOptions;
import com.anthropic.core.http.Headers;
import com.anthropic.core.http.HttpClient;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpResponse;
import dev.mortise.models.common.sdk.SdkTransport;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Hands the SDK's requests to the transport.
 *
 * @param route gives the URL for a request
 */
record AnthropicHttpClient(SdkTransport transport, Function<HttpRequest, String> route) implements HttpClient {
    @Override
    public HttpResponse execute(HttpRequest request, RequestOptions options) {
        var json = new ByteArrayOutputStream();
        request.body().orElseThrow().writeTo(json);
        Map<String, String> headers = request.headers().names().stream()
                .collect(Collectors.toMap(
                        name -> name, name -> String.join(",", request.headers().values(name))));
        return new Success(transport.post(route.apply(request), headers, json.toByteArray()));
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
