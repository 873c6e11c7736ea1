package dev.mortise.core.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.api.RunEvent;
import dev.mortise.core.engine.events.RunEventMapper;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.store.jdbc.feed.PostgresChangeFeed;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps this node's watchers and attempts abreast of what other nodes do to their runs. Notices make that quick, and a
 * look at the journal every second makes it sure.
 */
public final class RemoteRunWatcher implements RunSubscriptions.Afar {
    private static final String MOVED = "moved";
    private static final String FOLLOWED = "followed";

    /** Even if each character must be escaped, a piece fits a notice. */
    private static final int PIECE = 1_000;

    private final Workings engine;
    private final PostgresChangeFeed notices;

    /** Each node repeats every second what it follows. */
    private final Cache<String, Boolean> followed = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(Duration.ofSeconds(5))
            .build();

    private Map<String, Long> lastSeen = Map.of();

    public RemoteRunWatcher(Workings engine) {
        this.engine = engine;
        notices = new PostgresChangeFeed(engine.store().database());
        engine.audience().reach(this);
        engine.driver().onCommit(commit -> send(MOVED, commit.after().run().id()));
    }

    public void start() {
        notices.start(engine.chores().executor(), notice -> engine.chores().now(() -> receive(notice)));
    }

    public void stop() {
        notices.close();
    }

    public void attend() {
        Set<String> runs = new HashSet<>(engine.audience().watched());
        runs.stream().filter(engine.audience()::wantsTextHere).forEach(this::follow);
        runs.addAll(engine.driver().inMemory());
        Map<String, Long> now = engine.store().journal().lastCommits(runs);
        List<String> moved = now.keySet().stream()
                .filter(runId -> !Objects.equals(now.get(runId), lastSeen.get(runId)))
                .toList();
        engine.chores().each(moved, engine.driver()::state);
        moved.stream()
                .filter(runId -> now.getOrDefault(runId, 0L) == 0 && lastSeen.getOrDefault(runId, 0L) > 0)
                .forEach(erased -> engine.audience().dismiss(erased, RunLoader.noSuchRun(erased)));
        lastSeen = now;
    }

    @Override
    public void follow(String runId) {
        send(FOLLOWED, runId);
    }

    @Override
    public boolean follows(String runId) {
        return followed.getIfPresent(runId) != null;
    }

    @Override
    public void pass(RunEvent event, long afterSeq) {
        String text = event.data().getString("text", "");
        int start = 0;
        do {
            int end = Math.min(start + PIECE, text.length());
            end -= end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
            JsonObjectBuilder piece = Jsons.PROVIDER.createObjectBuilder(event.data());
            if (text.length() > PIECE) {
                piece.add("text", text.substring(start, end))
                        .add("offset", event.data().getInt("offset", 0) + start);
            }
            JsonObject data = piece.build();
            notices.send(new PostgresChangeFeed.Notice(event.type(), event.runId(), afterSeq, data));
            start = end;
        } while (start < text.length());
    }

    private void send(String type, String runId) {
        notices.send(new PostgresChangeFeed.Notice(type, runId, 0, JsonValue.EMPTY_JSON_OBJECT));
    }

    private void receive(PostgresChangeFeed.Notice notice) {
        String runId = notice.runId();
        switch (notice.type()) {
            case FOLLOWED -> followed.put(runId, true);
            case MOVED -> {
                if (engine.audience().watched().contains(runId)
                        || engine.driver().inMemory().contains(runId)) {
                    engine.driver().state(runId);
                }
            }
            default ->
                engine.audience()
                        .liveHere(
                                new RunEventMapper(
                                        runId, 0, notice.type(), engine.clock().instant(), notice.data()),
                                notice.seq());
        }
    }
}
