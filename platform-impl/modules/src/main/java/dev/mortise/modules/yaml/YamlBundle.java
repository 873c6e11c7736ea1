package dev.mortise.modules.yaml;

import dev.mortise.api.RunEvent;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.catalog.types.Mapping;
import dev.mortise.modules.port.InjectableServices;
import dev.mortise.modules.port.InstalledBundle;
import dev.mortise.modules.port.ModuleContainer;
import dev.mortise.modules.port.ModuleIdentity;
import dev.mortise.modules.port.StartPurpose;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One version of an agent file. To start it is to read it. */
final class YamlBundle implements InstalledBundle {
    private final Path copy;
    private final int maxDepth;

    YamlBundle(Path copy, int maxDepth) {
        this.copy = copy;
        this.maxDepth = maxDepth;
    }

    @Override
    public Set<InstalledBundle> providers() {
        return Set.of();
    }

    @Override
    public ModuleContainer start(
            ModuleIdentity identity,
            InjectableServices services,
            List<ModuleContainer> exporters,
            StartPurpose purpose) {
        return read(identity);
    }

    ModuleContainer read(ModuleIdentity identity) {
        var problems = new YamlProblems(AgentFiles.FOLDER + "/" + identity.name());
        var top = new YamlMapping(YamlParser.read(copy, problems).root(maxDepth), problems);
        var origin = new Origin(identity.id(), identity.name(), identity.version(), new Mapping(), Boundary.OPEN);
        return new Running(new YamlDefinitionReader(top, problems).read(origin), problems);
    }

    @Override
    public void uninstall() {
        // It holds nothing, and the copy is the host's.
    }

    private record Running(Contribution contribution, YamlProblems problems) implements ModuleContainer {
        @Override
        public String locate(String problem) {
            return problems.locate(problem);
        }

        @Override
        public Map<String, Set<String>> providers() {
            return Map.of();
        }

        @Override
        public boolean observesRuns() {
            return false;
        }

        @Override
        public void fire(RunEvent event) {
            // It has no observers.
        }

        @Override
        public boolean isIdle() {
            return true;
        }

        @Override
        public void stop() {
            // It has no beans.
        }
    }
}
