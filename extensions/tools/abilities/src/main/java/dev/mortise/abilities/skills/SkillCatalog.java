package dev.mortise.abilities.skills;

import dev.mortise.api.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Finds the skills in folders as they are now. A file is parsed, and complained about, once for each change. */
final class SkillCatalog {
    private static final Logger LOG = Logger.getLogger(SkillCatalog.class.getName());

    private record Reading(FileTime modified, long size, Optional<Skill> skill) {}

    private final Map<Path, Reading> readings = new ConcurrentHashMap<>();
    private final Set<List<Path>> reportedDuplicates = ConcurrentHashMap.newKeySet();

    List<Skill> skillsIn(List<Path> folders) {
        List<Path> files = folders.stream()
                .flatMap(folder -> entries(folder).stream())
                .flatMap(entry ->
                        entries(entry).stream().filter(SkillFolder::isMain).limit(1))
                .toList();
        Map<String, Skill> skills = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        files.forEach(file -> read(file).ifPresent(skill -> skills.merge(skill.name(), skill, this::firstOf)));
        return List.copyOf(skills.values());
    }

    private Skill firstOf(Skill first, Skill second) {
        if (reportedDuplicates.add(
                List.of(first.folder().path(), second.folder().path()))) {
            LOG.warning(() -> "The skill in " + second.folder().path() + " is left out: the one in "
                    + first.folder().path() + " is named '" + first.name() + "' too. Rename one of them.");
        }
        return first;
    }

    private Optional<Skill> read(Path file) {
        try {
            FileTime modified = Files.getLastModifiedTime(file);
            long size = Files.size(file);
            return readings.compute(
                            file,
                            (key, known) -> known != null && known.modified().equals(modified) && known.size() == size
                                    ? known
                                    : new Reading(modified, size, parse(file)))
                    .skill();
        } catch (IOException e) {
            LOG.warning(() -> "The skill " + file + " is left out: " + e);
            return Optional.empty();
        }
    }

    private static Optional<Skill> parse(Path file) {
        try {
            return Optional.of(Skill.read(file));
        } catch (Failure e) {
            LOG.warning(() -> "The skill " + file + " is left out. " + e.getMessage());
            return Optional.empty();
        }
    }

    private static List<Path> entries(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            LOG.warning(() -> "The skills in " + folder + " are left out: " + e);
            return List.of();
        }
    }
}
