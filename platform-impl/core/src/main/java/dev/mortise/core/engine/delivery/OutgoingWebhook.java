package dev.mortise.core.engine.delivery;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Settings;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.service.data.StandardSecret;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/** Posts events to one address of the operator's, signed as Standard Webhooks specifies. It follows no redirect. */
final class OutgoingWebhook {
    private static final List<String> OF_THE_RUN =
            List.of("agent", "user", "tenant", "sessionId", "metadata", "trigger", "files");

    private final URI url;
    private final String secret;
    private final InstantSource clock;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    OutgoingWebhook(Settings block, InstantSource clock) {
        this.clock = clock;
        try {
            url = HttpRequest.newBuilder(URI.create(block.require("url")))
                    .build()
                    .uri();
        } catch (IllegalArgumentException e) {
            // The address is not quoted, since many hold a secret.
            throw new IllegalArgumentException(
                    block.fullKey("url") + " must be a URL that begins with https:// or http://");
        }
        secret = block.require("secret");
        StandardSecret.whyUnfit(secret).ifPresent(why -> {
            throw new IllegalArgumentException(block.fullKey("secret") + " " + why);
        });
    }

    void send(RunEvent event, Run run)
            throws InterruptedException, WebhookSigningException, EmptyWebhookSecretException {
        String id = event.runId() + "_" + event.seq();
        long now = clock.instant().getEpochSecond();
        String body = bodyOf(event, run).toString();
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("webhook-id", id)
                .header("webhook-timestamp", String.valueOf(now))
                .header("webhook-signature", new Webhook(secret).sign(id, now, body))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        int status;
        try {
            status = http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
        } catch (IOException e) {
            throw Failure.retryable("It could not be reached (" + e.getClass().getSimpleName() + ").");
        }
        if (status / 100 != 2) {
            throw Failure.retryable("It answered " + status + ".");
        }
    }

    private static JsonObject bodyOf(RunEvent event, Run run) {
        JsonObject whole = RunJson.of(run);
        JsonObjectBuilder about = Jsons.object();
        OF_THE_RUN.stream().filter(whole::containsKey).forEach(field -> about.add(field, whole.get(field)));
        return Jsons.object()
                .add("type", event.type())
                .add("timestamp", event.time().toString())
                .add(
                        "data",
                        Jsons.PROVIDER
                                .createObjectBuilder(event.data())
                                .add("runId", event.runId())
                                .add("seq", event.seq())
                                .add("run", about))
                .build();
    }
}
