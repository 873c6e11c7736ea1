package dev.mortise.simulation.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.StepContext;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.simulation.application.Agents;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Person;
import dev.mortise.simulation.world.Rule;
import dev.mortise.simulation.world.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/**
 * What an erased run said is neither served nor sent by a step that begins later, except from a fork's own copy. Once every
 * session is erased, no run is left and no word is in the store's files.
 */
record ErasedWordsStayGone(World world) implements Rule {
    @Override
    public void modelAsked(KnownRun run, ModelRequest request, StepContext context) {
        int begun = run.isChecker() ? run.begunAt() : world.scheduler().attemptBegunAt();
        requireGone(run, request.instructions() + " " + request.messages(), begun);
    }

    /** A follower may be told late of what happened before its run was erased. */
    @Override
    public void served(KnownRun run, String text) {
        if (!run.isErased()) {
            requireGone(run, text, world.trail.now());
        }
    }

    @Override
    public void personErased(Person person) {
        assertThat(world.queries(person)
                        .runs(RunFilter.ALL, Page.Request.first(1))
                        .items())
                .as("the runs of %s", person)
                .isEmpty();
    }

    @Override
    public void allErased() {
        assertThat(world.runs.present()).as("the runs that are left").isEmpty();
        for (String file : List.of("mortise.db", "mortise.db-wal")) {
            try {
                assertThat(world.marks
                                .sourcesOf(Files.readString(world.folder.resolve(file), ISO_8859_1))
                                .keySet())
                        .as("the words in %s", file)
                        .isEmpty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void requireGone(KnownRun run, String text, int time) {
        world.marks
                .sourcesOf(text)
                .forEach((mark, source) -> assertThat(source.erasedAt() > time || wasCopied(source, run.whole()))
                        .as("%s may still have %s of the erased %s", run, mark, source)
                        .isTrue());
    }

    /** Whether the run took the words before they were erased: from the cache, or as its session began with a fork. */
    private boolean wasCopied(KnownRun erased, KnownRun run) {
        boolean cached = run.agent().equals(Agents.FAQ)
                && (run.begunAt() < erased.erasedAt()
                        || world.runs.all().stream().anyMatch(fork -> fork.source() == erased));
        return cached
                || world.runs.all().stream()
                        .filter(fork -> fork.isFork() && fork.sharesSessionWith(run) && !fork.sharesSessionWith(erased))
                        .anyMatch(fork -> fork.begunAt() < erased.erasedAt() || wasCopied(erased, fork.source()));
    }
}
