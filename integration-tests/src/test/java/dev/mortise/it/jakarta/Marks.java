package dev.mortise.it.jakarta;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Files by which a test and the tools in a server's process tell each other how far they have come. */
public record Marks(String folder) {
    public void add(String name) {
        try {
            Files.writeString(
                    Path.of(folder, name),
                    ProcessHandle.current().pid() + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The process that made each. */
    public List<String> all(String name) {
        try {
            return Files.exists(Path.of(folder, name)) ? Files.readAllLines(Path.of(folder, name)) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Holds the first call with a label that begins with the side, and ignores interrupts. */
    public void holdOn(String side, String label) {
        if (label.startsWith(side)) {
            add(label + ".held");
            boolean isFirst = all(label + ".held").size() == 1;
            while (isFirst && all(label + ".released").isEmpty()) {
                Thread.interrupted();
                LockSupport.parkNanos(20_000_000);
            }
        }
    }
}
