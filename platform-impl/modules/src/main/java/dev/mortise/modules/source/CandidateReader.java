package dev.mortise.modules.source;

import dev.mortise.modules.archive.ArchiveCache;
import dev.mortise.modules.archive.ModuleArchive;
import dev.mortise.modules.candidate.ActivationFailure;
import dev.mortise.modules.candidate.Candidate;
import dev.mortise.modules.candidate.Candidates;
import dev.mortise.modules.candidate.LastActiveJars;
import dev.mortise.modules.candidate.ModuleSource;
import dev.mortise.modules.port.UnusableModule;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** Reads the JARs of the distribution and of the folder, and remembers those that cannot be read. */
public final class CandidateReader {
    private static final Logger LOG = Logger.getLogger(CandidateReader.class.getName());
    private static final ActivationFailure UNREADABLE =
            ActivationFailure.permanent(List.of("Its JAR is damaged or gone. Put it back, and restart the server."));

    private final ArchiveCache archives;
    private final WatchedFolders folders;
    private final List<UnreadableModule> unreadable = new CopyOnWriteArrayList<>();

    private interface Content {
        InputStream open() throws IOException;
    }

    public CandidateReader(ArchiveCache archives, WatchedFolders folders) {
        this.archives = archives;
        this.folders = folders;
    }

    public List<UnreadableModule> unreadable() {
        return unreadable;
    }

    /**
     * The candidates at start: today's distribution, and the remembered ones with what changed in the folder meanwhile.
     *
     * @param shared whether a remembered file may lie in another node's folder, so that its absence here means nothing
     */
    public Candidates atStart(
            List<URL> standard, ModuleLibrary library, Candidates remembered, LastActiveJars lastActive, boolean shared)
            throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        for (URL jar : standard) {
            String file = jar.getPath().replaceFirst(".*/", "");
            read(ModuleSource.STANDARD, file, jar::openStream)
                    .ifPresent(archive -> candidates.add(Candidate.of(archive, ModuleSource.STANDARD, file)));
        }
        library.unknown(candidates.stream().map(Candidate::name).collect(Collectors.toSet()))
                .forEach(this::report);
        for (Path jar : library.enabledJars()) {
            String file = jar.getFileName().toString();
            read(ModuleSource.LIBRARY, file, () -> Files.newInputStream(jar))
                    .ifPresent(archive -> candidates.add(Candidate.of(archive, ModuleSource.LIBRARY, file)));
        }
        // One that was active before counts as active, so that a new one is blamed for a clash with it.
        candidates.replaceAll(remembered::withKnownOutcome);
        remembered.all().stream()
                .filter(old -> old.source().isBuiltIn() && lastActive.hadGlobals(old.name()))
                .filter(this::isUnreadable)
                .forEach(old -> candidates.add(old.withOutcome(null, UNREADABLE)));
        candidates.addAll(
                remembered.without(candidate -> candidate.source().isBuiltIn()).all());
        return withFolder(new Candidates(candidates), lastActive, shared);
    }

    /** A module that the configuration still asks for has not been removed, though its JAR is damaged or gone. */
    private boolean isUnreadable(Candidate builtIn) {
        return unreadable.stream()
                .anyMatch(module ->
                        module.name().equals(builtIn.name()) || Objects.equals(module.file(), builtIn.file()));
    }

    private Candidates withFolder(Candidates remembered, LastActiveJars lastActive, boolean shared) throws IOException {
        WatchedFolders.Change present = folders.poll();
        Map<String, ModuleArchive> arrived = read(present);
        Map<String, ModuleArchive> before = new HashMap<>();
        remembered.all().stream()
                .filter(candidate -> candidate.source() == ModuleSource.FOLDER)
                .forEach(candidate -> before.put(candidate.file(), candidate.archive()));
        Set<String> changed = new HashSet<>(folders.files());
        changed.removeIf(file -> arrived.containsKey(file) && arrived.get(file).equals(before.get(file)));
        arrived.keySet().retainAll(changed);
        Set<String> gone = new HashSet<>(shared ? Set.of() : before.keySet());
        gone.removeAll(folders.files());
        folders.markHandled(present);
        return remembered.afterChange(arrived, changed, gone, lastActive);
    }

    /** The valid JARs among those that were written. */
    public Map<String, ModuleArchive> read(WatchedFolders.Change change) {
        change.gone().forEach(this::forget);
        Map<String, ModuleArchive> arrived = new HashMap<>();
        change.written().forEach((file, state) -> {
            forget(file);
            read(ModuleSource.FOLDER, file, () -> Files.newInputStream(state.path()))
                    .ifPresent(archive -> arrived.put(file, archive));
        });
        return arrived;
    }

    public void forget(String file) {
        unreadable.removeIf(module -> module.source() == ModuleSource.FOLDER && file.equals(module.file()));
    }

    private Optional<ModuleArchive> read(ModuleSource source, String file, Content content) {
        try {
            return Optional.of(
                    source.isBuiltIn()
                            ? archives.readBuiltIn(content.open(), file)
                            : archives.read(content.open(), file));
        } catch (UnusableModule e) {
            report(new UnreadableModule(file, source, file, String.join("\n", e.reasons())));
        } catch (IOException | IllegalArgumentException e) {
            report(new UnreadableModule(file, source, file, "It cannot be read (" + e + "). Copy it again."));
        }
        return Optional.empty();
    }

    private void report(UnreadableModule module) {
        LOG.warning(() -> "The module " + module.name() + " failed. " + module.error());
        unreadable.add(module);
    }
}
