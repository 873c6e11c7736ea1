package dev.mortise.cli.launch;

import dev.mortise.cli.terminal.CommandFailed;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Prepares a home for one server, and keeps other servers out of it. */
public final class HomeLock {
    private HomeLock() {}

    /** Creates the folders, and keeps other servers out for as long as the returned channel is open. */
    public static FileChannel acquire(Path home) {
        try {
            for (String name : List.of("modules", "agents", "logs", "data/tmp")) {
                Files.createDirectories(home.resolve(name));
            }
            Files.delete(Files.createTempFile(home.resolve("logs"), "probe", null));
            var lock = FileChannel.open(
                    home.resolve("data/launcher.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new CommandFailed(
                        "Another server is running in " + home + ". Stop it, or set MORTISE_HOME to another folder.");
            }
            deleteContents(home.resolve("data/tmp"));
            return lock;
        } catch (IOException e) {
            throw new CommandFailed(
                    "Cannot write in " + home + " (" + e.getClass().getSimpleName() + ": " + e.getMessage()
                            + "). Set MORTISE_HOME to a folder that this user may write in.",
                    e);
        }
    }

    /**
     * A killed server leaves its temporary files behind, the SQLite driver's native library among them. A flight
     * recording has begun by now, in a folder whose name ends in the process id.
     */
    static void deleteContents(Path folder) throws IOException {
        String recording = "_" + ProcessHandle.current().pid();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path leftover : tree.skip(1)
                    .filter(path ->
                            !folder.relativize(path).getName(0).toString().endsWith(recording))
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                Files.delete(leftover);
            }
        }
    }
}
