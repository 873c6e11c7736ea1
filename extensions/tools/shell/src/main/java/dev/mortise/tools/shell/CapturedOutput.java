package dev.mortise.tools.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Drains a process, and keeps the start and the end of what it writes. */
final class CapturedOutput {
    private final byte[] head;
    private final byte[] tail;
    private final Thread reader;
    private long count;

    CapturedOutput(Process process, int limit) {
        head = new byte[limit / 4];
        tail = new byte[limit - head.length];
        reader = new Thread(() -> drain(process), "mortise-shell-output");
        reader.setDaemon(true);
    }

    CapturedOutput start() {
        reader.start();
        return this;
    }

    /** Waits briefly: a process that has escaped its group may hold the pipe open for good. */
    void awaitEnd() throws InterruptedException {
        reader.join(1000);
    }

    synchronized boolean isWhole() {
        return count <= head.length + tail.length;
    }

    synchronized String text() {
        var kept = new ByteArrayOutputStream();
        kept.write(head, 0, (int) Math.min(count, head.length));
        long from = Math.max(head.length, count - tail.length);
        if (!isWhole()) {
            kept.writeBytes(("\n[" + (from - head.length) + " bytes left out]\n").getBytes(UTF_8));
        }
        for (long at = from; at < count; at++) {
            kept.write(tail[(int) (at % tail.length)]);
        }
        return kept.toString(UTF_8);
    }

    private void drain(Process process) {
        byte[] buffer = new byte[8192];
        try (InputStream source = process.getInputStream()) {
            for (int length = source.read(buffer); length >= 0; length = source.read(buffer)) {
                add(buffer, length);
            }
        } catch (IOException closed) {
            // Ending the process closes the stream.
        }
    }

    private synchronized void add(byte[] bytes, int length) {
        for (int i = 0; i < length; i++, count++) {
            if (count < head.length) {
                head[(int) count] = bytes[i];
            } else {
                tail[(int) (count % tail.length)] = bytes[i];
            }
        }
    }
}
