package dev.mortise.abilities.skills;

import dev.mortise.api.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A skill's files. Hidden ones do not count, nor do links that lead out of the folder. */
record SkillFolder(Path path) {
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int LISTED = 100;
    private static final int DEPTH = 5;

    static boolean isMain(Path file) {
        return file.getFileName().toString().equalsIgnoreCase("SKILL.md");
    }

    /**
     * A file's text, without a byte order mark and with plain line ends.
     *
     * @throws Failure that names no path but the one given
     */
    String read(String name) {
        try {
            Path file = locate(name.replace('\\', '/'))
                    .orElseThrow(() -> Failure.permanent(
                            Failure.NOT_FOUND, "The skill has no file " + name + ". It has " + otherFiles() + "."));
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw Failure.permanent(Failure.INVALID, name + " is larger than 1 MiB, which is the limit.");
            }
            return Files.readString(file).replaceFirst("^\\uFEFF", "").replace("\r\n", "\n");
        } catch (CharacterCodingException e) {
            throw Failure.permanent(Failure.INVALID, name + " is not text in UTF-8.")
                    .causedBy(e);
        } catch (IOException e) {
            throw Failure.permanent(name + " cannot be read.").causedBy(e);
        }
    }

    List<String> otherFiles() {
        try {
            Path root = path.toRealPath();
            try (Stream<Path> tree = Files.walk(root, DEPTH)) {
                return tree.filter(file -> !(isMain(file) && root.equals(file.getParent())))
                        .map(file -> root.relativize(file).toString().replace('\\', '/'))
                        .filter(name -> locate(name).isPresent())
                        .sorted()
                        .limit(LISTED)
                        .toList();
            }
        } catch (IOException | UncheckedIOException e) {
            throw Failure.permanent("The skill's files cannot be listed.").causedBy(e);
        }
    }

    /** What is outside looks the same as what is missing, so that nothing can be learnt about it. */
    private Optional<Path> locate(String name) {
        try {
            Path root = path.toRealPath();
            Path file = root.resolve(name).normalize();
            if (!file.startsWith(root)) {
                return Optional.empty();
            }
            return Optional.of(file.toRealPath())
                    .filter(real ->
                            real.startsWith(root) && Files.isRegularFile(real) && !isHidden(root.relativize(real)));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static boolean isHidden(Path relative) {
        return IntStream.range(0, relative.getNameCount())
                .anyMatch(index -> relative.getName(index).toString().startsWith("."));
    }
}
