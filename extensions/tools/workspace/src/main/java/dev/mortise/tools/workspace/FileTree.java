package dev.mortise.tools.workspace;

import com.google.re2j.Pattern;
import dev.mortise.api.Failure;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What lies below a path of a workspace. Links are listed and not followed. */
final class FileTree extends SimpleFileVisitor<Path> {
    private static final Set<String> NOT_ENTERED = Set.of(".git", "node_modules", "__pycache__", ".venv");

    private final Workspace workspace;
    private final Path start;
    private final Optional<Pattern> glob;
    private final List<Entry> entries = new ArrayList<>();

    record Entry(Path path, String name, BasicFileAttributes attributes) {
        String label() {
            if (attributes.isDirectory()) {
                return name + "/";
            }
            return attributes.isSymbolicLink() ? name + " (link)" : name;
        }
    }

    private FileTree(Workspace workspace, Path start, Optional<Pattern> glob) {
        this.workspace = workspace;
        this.start = start;
        this.glob = glob;
    }

    /** The entries in the order of their names. */
    static List<Entry> below(Workspace workspace, String path, int depth, Optional<String> glob) throws IOException {
        Path start = workspace.resolve(path);
        if (!Files.exists(start)) {
            throw Failure.permanent(Failure.NOT_FOUND, "'" + path + "' does not exist.");
        }
        var tree = new FileTree(
                workspace, start, glob.filter(text -> !text.isBlank()).map(Re2Patterns::glob));
        Files.walkFileTree(start, Set.of(), depth, tree);
        tree.entries.sort(Comparator.comparing(Entry::name));
        return tree.entries;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        if (folder.equals(start)) {
            return FileVisitResult.CONTINUE;
        }
        FileVisitResult next = visitFile(folder, attributes);
        return NOT_ENTERED.contains(String.valueOf(folder.getFileName())) ? FileVisitResult.SKIP_SUBTREE : next;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String name = workspace.nameOf(file);
        if (glob.map(pattern -> pattern.matches(name)).orElse(true)) {
            entries.add(new Entry(file, name, attributes));
        }
        return Thread.currentThread().isInterrupted() ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
    }

    /** A folder that cannot be opened, or a file that a running command has just deleted, must not hide the others. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        return FileVisitResult.CONTINUE;
    }
}
