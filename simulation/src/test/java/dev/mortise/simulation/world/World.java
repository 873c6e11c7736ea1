package dev.mortise.simulation.world;

import dev.mortise.api.RunEvent;
import dev.mortise.api.User;
import dev.mortise.core.rig.Deployment;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.service.Erasure;
import dev.mortise.core.service.RunQueries;
import dev.mortise.core.service.Sessions;
import dev.mortise.core.service.data.UserTokens;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The real engine on a real store that can fail, with the people who use it and the record of what they did. */
public final class World implements AutoCloseable {
    public final Path folder;
    public final Rig rig;

    /** Whether callers bring tools of their own, and the model refuses some histories. */
    public final boolean awkward;

    public final Dice dice;
    public final Trail trail;
    public final People people;
    public final Marks marks = new Marks();
    public final KnownRuns runs = new KnownRuns(this);
    public final List<Rule> rules = new ArrayList<>();

    private volatile InterleavingScheduler scheduler;
    private boolean faults = true;

    public World(long seed, Path folder, boolean awkward, Deployment deployment) {
        this.awkward = awkward;
        this.folder = folder;
        dice = new Dice(seed);
        trail = new Trail(seed);
        people = new People(dice, seed % 4 == 1);
        rig = new Rig(() -> new TestStore(deployment, folder));
        rig.store().countBookkeeping();
        rig.userTokens = (user, target) ->
                dice.percent(20) ? new UserTokens.SignInNeeded("expired", null) : new UserTokens.Granted(Marks.TOKEN);
        rig.scheduler = settings -> {
            scheduler = new InterleavingScheduler(this);
            return scheduler;
        };
    }

    public InterleavingScheduler scheduler() {
        return scheduler;
    }

    public void start() {
        rig.engine().listen(() -> true, this::observe);
    }

    public void crash() {
        trail.add("the server crashes");
        rig.close();
        start();
    }

    /** Makes the store fail at the nth commit from now. {@link #settle} deals with that. */
    public void failCommit(int nth) {
        if (faults) {
            boolean stored = dice.percent(60);
            trail.add("  commit " + nth + " from now will be " + (stored ? "stored but not acknowledged" : "lost"));
            rig.store().failAt(nth, stored);
        }
    }

    public void endFaults() {
        faults = false;
        rig.store().recover();
    }

    /** Waits until nothing moves. If the store has failed, the server either crashes or sees it come back. */
    public void settle() {
        scheduler.awaitRest();
        if (!rig.store().isDown()) {
            return;
        }
        if (dice.percent(35)) {
            crash();
        } else {
            trail.add("the store fails, and comes back");
            rig.store().recover();
            scheduler.awaitRest();
            rig.engine().runMaintenance();
            scheduler.awaitRest();
        }
    }

    public void passTime() {
        trail.add("an hour passes");
        rig.pass(Duration.ofHours(1));
    }

    public User signIn(Person person) {
        User named = User.of(person.name, person.roles);
        person.user = rig.services()
                .users()
                .signIn(
                        person.tenant == null ? named : named.inTenant(person.tenant),
                        "issuer",
                        Optional.of(person.subject));
        return person.user;
    }

    /** For the token that the person last signed in with. */
    public RunQueries queries(Person person) {
        return rig.services().queries(person.user);
    }

    public Sessions sessions(Person person) {
        return rig.services().sessions(person.user);
    }

    public Erasure erasure(Person person) {
        return rig.services().erasure(person.user);
    }

    public List<RunEvent> events(KnownRun run) {
        return rig.events(run.latest());
    }

    public void check(Consumer<Rule> occasion) {
        for (Rule rule : rules) {
            try {
                occasion.accept(rule);
            } catch (AssertionError broken) {
                trail.violated(rule.getClass().getSimpleName(), broken);
            }
        }
    }

    @Override
    public void close() {
        rig.close();
    }

    private void observe(RunEvent event) {
        check(rule -> rule.observed(event));
        if (event.type().equals("run.ended") && scheduler.runEnded(event.runId()) > 0) {
            check(rule -> rule.interrupted(event));
        }
    }
}
