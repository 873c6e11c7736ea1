package dev.mortise.models.bedrock;

import dev.mortise.models.common.sdk.SdkTransport;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.utils.BinaryUtils;
import software.amazon.awssdk.utils.async.InputStreamConsumingPublisher;

/**
 * Hands the SDK's requests to the transport, which throws for any status but success. Only the SDK's asynchronous client
 * reads streams, but with this transport it does all its work on the caller's thread.
 */
record BedrockHttpClient(SdkTransport transport) implements SdkAsyncHttpClient {
    /** Without those that the connection sets itself. */
    static Map<String, String> headersOf(SdkHttpRequest request) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        request.forEachHeader((name, values) -> headers.put(name, String.join(",", values)));
        headers.remove("Host");
        headers.remove("Content-Length");
        return headers;
    }

    @Override
    public CompletableFuture<Void> execute(AsyncExecuteRequest call) {
        var json = new ByteArrayOutputStream();
        SdkPublisher.adapt(call.requestContentPublisher())
                .subscribe(bytes -> json.writeBytes(BinaryUtils.copyBytesFrom(bytes)))
                .join();
        InputStream body =
                transport.post(call.request().getUri().toString(), headersOf(call.request()), json.toByteArray());
        var publisher = new InputStreamConsumingPublisher();
        call.responseHandler()
                .onHeaders(SdkHttpResponse.builder().statusCode(200).build());
        call.responseHandler().onStream(publisher);
        publisher.doBlockingWrite(body);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void close() {}
}
