package dev.mortise.http.stream;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NonBlockingOutputTest {
    private static final String MIB = "x".repeat(1 << 20);

    private final OutputBudget budget = new OutputBudget(4 << 20);
    private final FakeConnection client = new FakeConnection();
    private final NonBlockingOutput output = new NonBlockingOutput(client.context, budget, Runnable::run);

    @Test
    void aResponseEndsOnlyOnceTheClientHasHadAllOfIt() {
        String text = "晴れ🙂".repeat(10_000);
        output.write(text);
        output.end();
        client.read(10_000);
        assertThat(client.completed).isFalse();

        client.read(Long.MAX_VALUE);
        assertThat(client.text()).isEqualTo(text);
        assertThat(client.completed).isTrue();
    }

    @Test
    void aClientThatFallsTooFarBehindIsCutOff() {
        output.write("x".repeat(NonBlockingOutput.MAX_BACKLOG_BYTES));
        output.write("y");
        assertThat(output.closed()).isNotDone();

        output.write("z");
        assertThat(output.closed()).isDone();
        assertThat(output.backlog()).isZero();

        client.read(1);
        assertThat(client.text()).isEmpty();
        assertThat(client.completed).isTrue();
    }

    @Test
    void overTheTotalTheClientThatHasNotReadForLongestIsCutOff() {
        NonBlockingOutput stalled = another();
        NonBlockingOutput newest = another();
        output.write(MIB.repeat(2));
        stalled.write(MIB);
        client.read(1);

        newest.write(MIB.repeat(2));

        assertThat(stalled.closed()).isDone();
        assertThat(output.closed()).isNotDone();
        assertThat(newest.closed()).isNotDone();
    }

    @Test
    void aResponseThatHasEndedUnreadStillCounts() {
        output.write(MIB.repeat(3));
        output.end();

        another().write(MIB.repeat(2));

        assertThat(output.backlog()).isZero();
    }

    @Test
    void aClientThatHasGoneNoLongerCounts() {
        NonBlockingOutput waiting = another();
        waiting.write(MIB);
        output.write(MIB.repeat(3));
        client.drop();

        another().write(MIB.repeat(3));

        assertThat(client.completed).isTrue();
        assertThat(waiting.closed()).isNotDone();
    }

    private NonBlockingOutput another() {
        return new NonBlockingOutput(new FakeConnection().context, budget, Runnable::run);
    }
}
