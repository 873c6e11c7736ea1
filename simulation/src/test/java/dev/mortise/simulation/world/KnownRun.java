package dev.mortise.simulation.world;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.Wait;
import java.util.List;

/** A run as the simulation knows it: who asked for it and how, and what the server last said of it. */
public final class KnownRun {
    static final int NEVER = Integer.MAX_VALUE;

    private final int number;
    private final Person owner;
    private final KnownRun source;
    private final KnownRun parent;
    private final int begunAt;
    private Message input;
    private boolean talksOn;
    Run latest;
    int erasedAt = NEVER;

    /**
     * @param source the run that it is a fork of, if any
     * @param parent the run that it checks, if any
     */
    KnownRun(int number, Run run, Person owner, KnownRun source, KnownRun parent, int begunAt) {
        this.number = number;
        this.latest = run;
        this.owner = owner;
        this.source = source;
        this.parent = parent;
        this.begunAt = begunAt;
        this.input = source == null ? null : source.input;
    }

    public String id() {
        return latest.id();
    }

    public String agent() {
        return latest.agent();
    }

    public String sessionId() {
        return latest.sessionId();
    }

    public Run.Status status() {
        return latest.status();
    }

    public List<Wait> waits() {
        return latest.waits();
    }

    public Run latest() {
        return latest;
    }

    public Person owner() {
        return owner;
    }

    public Message input() {
        return input;
    }

    public void input(Message given) {
        input = given;
    }

    public void talksOn(boolean asked) {
        talksOn = asked;
    }

    /** Whether it can have gone on in its session while the other only waited. */
    public boolean mayHaveOvertaken(KnownRun other) {
        return talksOn
                && other != this
                && other.latest.endedAt().filter(latest.createdAt()::isAfter).isEmpty();
    }

    public boolean isFork() {
        return source != null;
    }

    public KnownRun source() {
        return source;
    }

    public boolean isChecker() {
        return parent != null;
    }

    /** The run that a user asked for: this one, or the one that it checks. */
    public KnownRun whole() {
        return parent == null ? this : parent;
    }

    /** For a checker, this is when the step began that started it. */
    public int begunAt() {
        return begunAt;
    }

    public int erasedAt() {
        return erasedAt;
    }

    public boolean isErased() {
        return erasedAt != NEVER;
    }

    public boolean sharesSessionWith(KnownRun other) {
        return owner == other.owner && sessionId().equals(other.sessionId());
    }

    @Override
    public String toString() {
        return "run " + number + " (" + agent() + ")";
    }
}
