package dev.mortise.core.policy;

import dev.mortise.api.Settings;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every guard of a server. One lasts through upgrades of its subject's module, unless they change its annotations. */
public final class Guards {
    private final Settings root;
    private final GuardEvents events;
    private final Predicate<Duration> stalledWithin;
    private final Map<String, Availability> availability = new ConcurrentHashMap<>();
    private final Map<GuardTarget, CallGuard> guards = new ConcurrentHashMap<>();

    /**
     * @param stalledWithin tells whether this server's threads were held up in so much of the past
     * @throws IllegalArgumentException that names a policy key whose value is wrong
     */
    public Guards(Settings root, GuardEvents events, Predicate<Duration> stalledWithin) {
        this.stalledWithin = stalledWithin;
        this.root = root;
        this.events = events;
        for (GuardTarget.Kind kind : GuardTarget.Kind.values()) {
            root.under("mortise." + kind.word()).keys().stream()
                    .map(key -> key.replaceFirst("\\..*", ""))
                    .distinct()
                    .forEach(name -> GuardPolicy.of(new GuardTarget(kind, name, Map.of(), false), root));
        }
    }

    /** Those that have a guard so far, by name. */
    public Stream<GuardTarget> targets() {
        return guards.keySet().stream().sorted(Comparator.comparing(GuardTarget::name));
    }

    public CallGuard of(GuardTarget target) {
        return guards.computeIfAbsent(
                target,
                absent -> new CallGuard(
                        new FaultClassifier(target, GuardPolicy.of(target, root)),
                        events,
                        availabilityOf(target.toString()),
                        stalledWithin));
    }

    /** How many of the runs that sleep on this outage should wake now. It is to be asked once a second. */
    public int sleepersToWake(String outage) {
        return availabilityOf(outage).sleepersToWake();
    }

    private Availability availabilityOf(String name) {
        return availability.computeIfAbsent(name, absent -> new Availability());
    }
}
