package dev.mortise.core.store.jdbc.dialect;

import dev.mortise.core.store.jdbc.sql.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps a folder to one user, among processes and among the class loaders of one process. */
final class FolderLock implements AutoCloseable {
    private final String marker;
    private final FileChannel channel;

    private FolderLock(String marker, FileChannel channel) {
        this.marker = marker;
        this.channel = channel;
    }

    static FolderLock on(Path folder) throws IOException {
        // Closing a second channel to the file would release the first one's lock, so the process is asked first,
        // through the one map that all its class loaders share.
        String marker = "dev.mortise.lock:" + folder.toRealPath();
        if (System.getProperties().putIfAbsent(marker, "held") != null) {
            throw Dialect.inUse("the store in " + folder);
        }
        try {
            FileChannel channel = FileChannel.open(
                    folder.resolve("mortise.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw Dialect.inUse("the store in " + folder);
            }
            return new FolderLock(marker, channel);
        } catch (IOException | RuntimeException e) {
            System.getProperties().remove(marker);
            throw e;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            System.getProperties().remove(marker);
        }
    }
}
