package dev.mortise.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Message;
import dev.mortise.api.User;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.table.HistoryCache;
import dev.mortise.core.store.jdbc.table.JournalTable;
import dev.mortise.core.store.jdbc.table.TableEraser;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What one node holds in memory, while another erases. */
@Tag("services")
class SharedErasureTest {
    static final SessionId SESSION = new SessionId("ann", "s");

    final String url = TestStore.newSchema();
    final Database here = TestStore.shared(url).open();
    final Database there = TestStore.shared(url).open();
    final TableEraser eraser = new TableEraser(there, new HistoryCache(there));

    @AfterEach
    void close() {
        here.close();
        there.close();
    }

    static Commit commit(RunState before, Fact... facts) {
        RunState state = before;
        List<JournalEntry> entries = new ArrayList<>();
        for (Fact fact : facts) {
            var entry = new JournalEntry(state == null ? 1 : state.seq() + 1, Instant.EPOCH, fact);
            state = state == null ? RunState.of(List.of(entry)) : state.apply(entry);
            entries.add(entry);
        }
        return new Commit(before, state, entries, List.of(), Commit.Rider.NONE, false);
    }

    RunState stored(RunState before, Fact... facts) {
        Commit commit = commit(before, facts);
        new JournalTable(there).append(commit, null);
        return commit.after();
    }

    RunState begun(String id, long position) {
        var run = new RunHeader(id, "agent", false, "s", User.of("ann"), List.of(), null, 0, null);
        return stored(
                null,
                new Fact.RunStarted(run, Message.user(id), JsonValue.EMPTY_JSON_OBJECT),
                new Fact.SessionJoined(position, Map.of()));
    }

    static Fact heard(String text) {
        return new Fact.StepFinished("input", new Outcome.InputAccepted(Message.user(text)), List.of());
    }

    static Fact failed() {
        return new Fact.RunEnded(Ending.failed("failed", "No."));
    }

    @Test
    void aCommitThatWasHeldBackDoesNotBringAnErasedRunBack() {
        RunState running = begun("r0", 0);
        Commit unsaved = commit(running, heard("I have gout."), failed());
        stored(running, new Fact.RunEnded(Ending.cancelled("ann")));
        eraser.session(SESSION);

        assertThatThrownBy(() -> new JournalTable(here).append(unsaved, null)).isInstanceOf(JournalTable.Stale.class);

        assertThat(new JournalTable(here).entries("r0", 0, 9)).isEmpty();
        assertThat(new HistoryCache(here).before(SESSION, 1).messages()).isEmpty();
    }

    @Test
    void aHistoryIsReadAnewAfterADeleteThatLetAnEarlierRunBeRetried() {
        RunState first = stored(begun("r0", 0), failed());
        stored(begun("r1", 1), failed());
        var histories = new HistoryCache(here);
        assertThat(histories.before(SESSION, 1).messages()).isEmpty();

        eraser.run("r1", SESSION);
        stored(stored(first, new Fact.RunRetried("ann", null)), heard("Hello."), failed());

        assertThat(histories.before(SESSION, 1).messages())
                .extracting(Message::text)
                .containsExactly("Hello.");
    }
}
