package dev.mortise.models.anthropic;

import com.anthropic.core.RequestOptions;
import com.anthropic.core.http.Headers;
import com.anthropic.core.http.HttpClient;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpResponse;
import dev.mortise.models.common.sdk.SdkTransport;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Hands the SDK's requests to the transport.
 *
 * @param route gives the URL for a request, given whether it streams
 */
record AnthropicHttpClient(SdkTransport transport, BiFunction<HttpRequest, Boolean, String> route)
        implements HttpClient {
    @Override
    public HttpResponse execute(HttpRequest request, RequestOptions options) {
        Headers headers = request.headers();
        return new Success(transport.post(
                route.apply(request, transport.isStreaming()),
                headers.names(),
                headers::values,
                request.body().orElseThrow()::writeTo));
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
