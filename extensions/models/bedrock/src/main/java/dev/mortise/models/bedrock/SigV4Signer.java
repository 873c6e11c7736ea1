package dev.mortise.models.bedrock;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.models.common.http.RequestSigner;
import java.net.URI;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** Signs a request as it is finally sent. The SDK's client would sign it before options and repairs have changed it. */
final class SigV4Signer implements RequestSigner, AutoCloseable {
    private static final AwsV4HttpSigner SIGNER = AwsV4HttpSigner.create();

    private final Settings settings;
    private final Region region;
    private final AwsCredentialsProvider provider;

    SigV4Signer(Settings settings, Region region) {
        this.settings = settings;
        this.region = region;
        provider = providerFor(settings);
    }

    @Override
    public Map<String, String> headersFor(URI url, byte[] body) {
        AwsCredentials credentials = credentials();
        SdkHttpRequest signed = SIGNER.sign(signing -> signing.identity(credentials)
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.POST)
                                .uri(url)
                                .build())
                        .payload(ContentStreamProvider.fromByteArrayUnsafe(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "bedrock")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region.id()))
                .request();
        return BedrockHttpClient.headersOf(signed);
    }

    @Override
    public void close() {
        if (provider instanceof SdkAutoCloseable open) {
            open.close();
        }
    }

    private AwsCredentials credentials() {
        try {
            return provider.resolveCredentials();
        } catch (SdkException | IllegalArgumentException | IllegalStateException e) {
            // The SDK does not tell credentials that are missing from a source of them that is down.
            throw Failure.retryable(
                            Failure.FORBIDDEN,
                            "No AWS credentials were found for " + settings.require("name") + "; set "
                                    + settings.fullKey("api-key") + ", " + settings.fullKey("profile") + " or "
                                    + settings.fullKey("access-key-id") + ", or give the server a role")
                    .causedBy(e);
        }
    }

    private static AwsCredentialsProvider providerFor(Settings settings) {
        if (settings.get("access-key-id").isEmpty()
                && settings.get("secret-access-key").isEmpty()) {
            return settings.get("profile")
                    .<AwsCredentialsProvider>map(ProfileCredentialsProvider::create)
                    .orElseGet(() -> DefaultCredentialsProvider.builder().build());
        }
        String id = settings.require("access-key-id");
        String secret = settings.require("secret-access-key");
        return StaticCredentialsProvider.create(settings.get("session-token")
                .<AwsCredentials>map(token -> AwsSessionCredentials.create(id, secret, token))
                .orElseGet(() -> AwsBasicCredentials.create(id, secret)));
    }
}
