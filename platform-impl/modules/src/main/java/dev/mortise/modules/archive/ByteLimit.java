package dev.mortise.modules.archive;

import dev.mortise.modules.port.UnusableModule;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** A number of bytes that some streams may yield together. A size that a JAR declares can be wrong, so they are counted. */
final class ByteLimit {
    private final String message;
    private long left;

    /** @param exceeded the words before the limit in the message, such as "The JAR is larger than" */
    ByteLimit(long bytes, String key, String exceeded) {
        this.left = bytes;
        this.message = exceeded + " " + size(bytes) + ". Make it smaller, or raise " + key + ".";
    }

    void require(long bytes) {
        if (bytes > left) {
            throw new UnusableModule(message);
        }
    }

    /** Closing the result leaves the stream open. */
    InputStream counting(InputStream stream) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                int value = stream.read();
                subtract(value < 0 ? 0 : 1);
                return value;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = stream.read(buffer, offset, length);
                subtract(Math.max(count, 0));
                return count;
            }
        };
    }

    private void subtract(int bytes) {
        require(bytes);
        left -= bytes;
    }

    private static String size(long bytes) {
        List<String> units = List.of("bytes", "KiB", "MiB", "GiB");
        int power = Math.min(Long.numberOfTrailingZeros(bytes) / 10, units.size() - 1);
        return (bytes >> (10 * power)) + " " + units.get(power);
    }
}
