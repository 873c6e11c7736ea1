package dev.mortise.testing;

import dev.mortise.api.Settings;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.modules.config.HostSettings;
import dev.mortise.modules.yaml.AgentFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads agent files as the server does. */
final class YamlAgents {
    private YamlAgents() {}

    static List<Contribution> read(List<Path> filesOrFolders, Settings settings) throws IOException {
        int nesting = HostSettings.of(settings).nesting();
        List<Contribution> contributions = new ArrayList<>();
        for (Path given : filesOrFolders) {
            for (Path file : filesIn(given)) {
                contributions.add(AgentFiles.read(file, nesting).contribution());
            }
        }
        return contributions;
    }

    private static Set<Path> filesIn(Path given) throws IOException {
        if (Files.isRegularFile(given)) {
            return Set.of(given);
        }
        if (!Files.isDirectory(given)) {
            throw new IllegalArgumentException("There is no agent file or folder " + given.toAbsolutePath() + ".");
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(given, AgentFiles.GLOB)) {
            Set<Path> sorted = new TreeSet<>();
            files.forEach(sorted::add);
            return sorted;
        }
    }
}
