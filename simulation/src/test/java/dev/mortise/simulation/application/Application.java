package dev.mortise.simulation.application;

import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.rig.Definitions;
import dev.mortise.simulation.world.People;
import dev.mortise.simulation.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Installs the modules, and upgrades them while runs are under way. */
public final class Application {
    private final World world;
    private final Contribution abilities;
    private final Contribution model;
    private final List<Contribution> versions = new ArrayList<>();

    public Application(World world) {
        this.world = world;
        abilities = new Abilities(world).contribution();
        model = new Definitions("model", "1")
                .model("main", new RandomModel(world))
                .contribution();
        world.rig.settings.putAll(Map.of(
                "mortise.model.main.timeout",
                "PT0S",
                "mortise.model.main.circuit-breaker.enabled",
                "false",
                "mortise.agent." + Agents.PANEL + ".history.context-tokens",
                "500"));
        // A tool with a limit records its start later. This one is never reached, since a wait in real time would not
        // repeat.
        world.rig.settings.put("mortise.tool." + Tools.PAY + ".bulkhead.max-concurrent", "1000");
        if (world.awkward) {
            world.rig.settings.put("mortise.limits.history", "2KiB");
        }
    }

    /** The last versions drain, if runs are pinned to them. The global hook comes, asks another role, or goes. */
    public void upgrade() {
        Set<String> pinned = versions.isEmpty() ? Set.of() : world.rig.engine().pinnedOrigins();
        List<Contribution> draining = versions.stream()
                .filter(version -> pinned.contains(version.origin().id()))
                .toList();
        var module = new Definitions("application", String.valueOf(versions.size() + 1));
        new Tools(world).addTo(module);
        Agents.addTo(module);
        List<String> approvers = world.dice.oneOf(
                List.of(List.of(), List.of(People.SUPERVISOR), List.of(People.SUPERVISOR), List.of(People.AUDITOR)));
        approvers.forEach(role -> module.bean("approving", 1, new Hooks.Approving(role)));
        versions.add(module.contribution());
        world.trail.add("version " + versions.size() + " is installed, in which wires are approved by " + approvers);
        world.rig.install(Catalog.of(List.of(abilities, model, module.contribution()), draining));
        world.check(rule -> rule.installed(approvers));
    }
}
