package dev.mortise.modules.source;

import dev.mortise.api.Failure;
import dev.mortise.modules.yaml.AgentFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The watched folders, of JARs and of agent files, seen as one. They are polled, because change events do not cross
 * network and container mounts. A change counts once two polls in a row have seen the same, so a file that is being
 * copied, or deleted and written again, is left alone.
 */
public final class WatchedFolders {
    private final Path modules;
    private final Path agents;
    private Map<String, FileState> lastSeen = Map.of();
    private final Map<String, FileState> handled = new HashMap<>();

    /** The path is kept, since a name in another script may not survive a trip through a string. */
    record FileState(
            Path path,
            long size,
            FileTime modified,
            @Nullable Object key) {}

    public record Change(Map<String, FileState> written, Set<String> gone) {
        public boolean isEmpty() {
            return written.isEmpty() && gone.isEmpty();
        }
    }

    public WatchedFolders(Path modules, Path agents) throws IOException {
        this.modules = Files.isDirectory(modules) ? modules : Files.createDirectories(modules);
        this.agents = Files.isDirectory(agents) ? agents : Files.createDirectories(agents);
        lastSeen = listFiles();
    }

    /** What has changed since the last change that was {@linkplain #markHandled handled}. */
    public Change poll() throws IOException {
        Map<String, FileState> now = listFiles();
        Map<String, FileState> written = new TreeMap<>(now);
        written.entrySet()
                .removeIf(file -> file.getValue().equals(handled.get(file.getKey()))
                        || !file.getValue().equals(lastSeen.get(file.getKey())));
        Set<String> gone = new TreeSet<>(handled.keySet());
        gone.removeIf(file -> now.containsKey(file) || lastSeen.containsKey(file));
        // A file that has just appeared may be the successor of one that has gone.
        if (!lastSeen.keySet().containsAll(now.keySet())) {
            gone.clear();
        }
        lastSeen = now;
        return new Change(written, gone);
    }

    public void markHandled(Change change) {
        handled.putAll(change.written());
        handled.keySet().removeAll(change.gone());
    }

    /** The files at the last poll, settled or not. */
    Set<String> files() {
        return lastSeen.keySet();
    }

    /** Keeps a removed module's file from bringing it back, without destroying what may be the only copy. */
    public void renameAsRemoved(String file) {
        FileState seen = lastSeen.get(file);
        if (seen == null) {
            return;
        }
        try {
            Path renamed = Path.of(URI.create(seen.path().toUri() + ".removed"));
            Files.move(seen.path(), renamed, StandardCopyOption.REPLACE_EXISTING);
        } catch (NoSuchFileException e) {
            // It has been deleted or moved already.
        } catch (IOException e) {
            throw Failure.permanent(Failure.CONFLICT, "The server cannot rename " + seen.path() + ". Delete that file.")
                    .causedBy(e);
        }
        handled.remove(file);
    }

    static Map<String, FileState> jars(Path folder) throws IOException {
        return matching(folder, "[!.]*.[jJ][aA][rR]");
    }

    private Map<String, FileState> listFiles() throws IOException {
        Map<String, FileState> found = jars(modules);
        if (Files.exists(agents)) {
            found.putAll(matching(agents, AgentFiles.GLOB));
        }
        return found;
    }

    private static Map<String, FileState> matching(Path folder, String glob) throws IOException {
        Map<String, FileState> found = new TreeMap<>();
        try (var files = Files.newDirectoryStream(folder, glob)) {
            for (Path file : files) {
                try {
                    var attributes = Files.readAttributes(file, BasicFileAttributes.class);
                    if (attributes.isRegularFile()) {
                        found.put(
                                file.getFileName().toString(),
                                new FileState(
                                        file, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
                    }
                } catch (NoSuchFileException e) {
                    // It went between the listing and now, or is a link to nothing.
                }
            }
        }
        return found;
    }
}
