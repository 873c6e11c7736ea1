package dev.mortise.modules;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** A number of bytes that some streams may yield together. A size that a JAR declares can be a lie, so they are counted. */
final class ByteLimit {
    private final Supplier<ModuleRefused> refusal;
    private long left;

    ByteLimit(long bytes, Supplier<ModuleRefused> refusal) {
        this.left = bytes;
        this.refusal = refusal;
    }

    void require(long bytes) {
        if (bytes > left) {
            throw refusal.get();
        }
    }

    /** Closing the result leaves the stream open. */
    InputStream meter(InputStream stream) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                int value = stream.read();
                spend(value < 0 ? 0 : 1);
                return value;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = stream.read(buffer, offset, length);
                spend(Math.max(count, 0));
                return count;
            }
        };
    }

    private void spend(int bytes) {
        require(bytes);
        left -= bytes;
    }
}
