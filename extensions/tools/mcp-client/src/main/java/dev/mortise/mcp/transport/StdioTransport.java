package dev.mortise.mcp.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import dev.mortise.mcp.protocol.SecretRedactor;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Speaks to a process, a message on each line. The SDK's transport for that reads in the platform's charset, stops for
 * good at one stray or long line, and leaves the process's own children running.
 */
final class StdioTransport implements McpTransport {
    private static final Logger LOG = Logger.getLogger(StdioTransport.class.getName());
    private static final int LOGGED_BYTES = 2000;

    private final String name;
    private final Process process;
    private final int maxMessage;
    private final SecretRedactor secrets;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(this::thread);
    private volatile String lastLogLine = "";

    StdioTransport(String name, Process process, int maxMessage, SecretRedactor secrets) {
        this.name = name;
        this.process = process;
        this.maxMessage = maxMessage;
        this.secrets = secrets;
    }

    @Override
    public void connect(Receiver receiver) {
        Thread errors = thread(() -> eachLine(process.getErrorStream(), LOGGED_BYTES, this::log, this::log));
        errors.start();
        thread(() -> {
                    eachLine(
                            process.getInputStream(),
                            maxMessage,
                            line -> McpJson.message(line).ifPresentOrElse(receiver::receive, () -> log(line)),
                            start -> receiver.tooLarge());
                    receiver.ended(exit(errors));
                })
                .start();
    }

    /** A process that has stopped reading blocks the writer's thread, and no caller's. */
    @Override
    public CompletableFuture<?> send(JSONRPCMessage message, Map<String, String> headers) {
        try {
            return CompletableFuture.runAsync(() -> write(message), writer);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(
                    new RequestFailure(RequestFailure.Kind.NOT_SENT, "its process ended"));
        }
    }

    @Override
    public void close(Map<String, String> headers) {
        List<ProcessHandle> tree = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        writer.shutdownNow();
        tree.forEach(ProcessHandle::destroy);
        process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
        tree.forEach(ProcessHandle::destroyForcibly);
    }

    private void write(JSONRPCMessage message) {
        try {
            process.getOutputStream().write((McpJson.SDK.writeValueAsString(message) + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            // Its exit is about to be reported, with the reason that it gave.
            process.destroy();
        }
    }

    private void log(String line) {
        String safe = secrets.hide(line).replaceAll("\\p{Cc}", " ").strip();
        if (!safe.isEmpty()) {
            lastLogLine = safe.substring(0, Math.min(safe.length(), LOGGED_BYTES));
            LOG.info(() -> "The MCP server '" + name + "' says: " + lastLogLine);
        }
    }

    private RequestFailure exit(Thread errors) {
        try {
            errors.join(500);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new RequestFailure(
                RequestFailure.Kind.LOST,
                "its process ended" + (lastLogLine.isEmpty() ? "" : "; its last output was: " + lastLogLine));
    }

    /** @param cut is given the start of each line that is past the limit */
    private static void eachLine(InputStream source, int limit, Consumer<String> whole, Consumer<String> cut) {
        var line = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        try (source) {
            for (int count = source.read(buffer); count >= 0; count = source.read(buffer)) {
                int start = 0;
                for (int at = 0; at <= count; at++) {
                    if (at == count || buffer[at] == '\n') {
                        line.write(buffer, start, Math.min(at - start, limit + 1 - line.size()));
                        start = at + 1;
                    }
                    if (at < count && buffer[at] == '\n') {
                        (line.size() > limit ? cut : whole).accept(line.toString(UTF_8));
                        line = new ByteArrayOutputStream();
                    }
                }
            }
        } catch (IOException closed) {
            // The process has been ended, which reads as the end of its output.
        }
    }

    private Thread thread(Runnable work) {
        var thread = new Thread(work, "mcp-" + name);
        thread.setDaemon(true);
        return thread;
    }
}
