package dev.mortise.core.engine.timeline;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.core.engine.RunRepository;
import dev.mortise.core.machine.fact.JournalEntry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Folds timelines, and keeps those of long runs that somebody is watching, so that each look reads only the new facts. */
public final class Timelines {
    private static final int COMMITS_PER_READ = 256;
    private static final int FACTS_WORTH_KEEPING = 100;

    private final RunRepository repository;
    private final Map<String, Timeline> watched = Caffeine.newBuilder()
            .maximumSize(64)
            .softValues()
            .expireAfterWrite(Duration.ofSeconds(30))
            .executor(Runnable::run)
            .<String, Timeline>build()
            .asMap();

    public Timelines(RunRepository repository) {
        this.repository = repository;
    }

    /** The reader has the timeline to itself, and must not keep it. */
    public <T> T read(String runId, Function<Timeline, T> reader) {
        Timeline timeline = watched.remove(runId);
        List<JournalEntry> entries;
        do {
            entries = repository.entries(
                    runId, timeline == null ? 0 : timeline.state().seq(), COMMITS_PER_READ);
            for (JournalEntry entry : entries) {
                if (timeline == null) {
                    timeline = new Timeline(entry);
                } else {
                    timeline.add(entry);
                }
            }
        } while (!entries.isEmpty());
        if (timeline == null) {
            throw RunRepository.noSuchRun(runId);
        }
        T read = reader.apply(timeline);
        if (!timeline.state().status().hasEnded() && timeline.state().seq() > FACTS_WORTH_KEEPING) {
            watched.put(runId, timeline);
        }
        return read;
    }
}
