package dev.mortise.core.policy;

import dev.mortise.api.Settings;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Every guard of a server. One lasts through upgrades of its subject's module, unless they change its annotations. */
public final class Guards {
    private final Settings root;
    private final GuardEvents events;
    private final Map<GuardTarget, CallGuard> guards = new ConcurrentHashMap<>();

    /** @throws IllegalArgumentException that names a policy key whose value is wrong */
    public Guards(Settings root, GuardEvents events) {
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
        return guards.computeIfAbsent(target, absent -> new CallGuard(target, GuardPolicy.of(target, root), events));
    }
}
