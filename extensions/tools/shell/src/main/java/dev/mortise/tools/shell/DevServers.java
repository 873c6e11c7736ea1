package dev.mortise.tools.shell;

import dev.mortise.api.ToolResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The servers that agents have started, one for each workspace. Each ends after its lifetime, or with the module. */
final class DevServers implements AutoCloseable {
    private static final Duration TIME_TO_LISTEN = Duration.ofMinutes(1);

    private final Map<Path, Server> running = new ConcurrentHashMap<>();
    private final Duration lifetime;

    private record Server(Sandbox sandbox, Process process, CapturedOutput output) {
        void end() {
            sandbox.end(process);
        }
    }

    DevServers(Duration lifetime) {
        this.lifetime = lifetime;
    }

    ToolResult start(String command, Path folder, Sandbox sandbox, Map<String, String> environment)
            throws IOException, InterruptedException {
        stop(folder);
        int port = freePort();
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(Map.of("HOST", "127.0.0.1", "PORT", String.valueOf(port)));
        Process process = sandbox.start(command, folder, variables, true);
        var server = new Server(sandbox, process, new CapturedOutput(process, 8192).start());
        running.put(folder, server);
        var unused = process.onExit()
                .completeOnTimeout(process, lifetime.toMillis(), TimeUnit.MILLISECONDS)
                .thenRun(() -> {
                    if (running.remove(folder, server)) {
                        server.end();
                    }
                });
        boolean listening = false;
        try {
            listening = listens(process, port);
        } finally {
            if (!listening) {
                stop(folder);
            }
        }
        if (listening) {
            return ToolResult.ok("The server listens on port " + port + " of 127.0.0.1, for " + lifetime.toMinutes()
                    + " minutes at most.");
        }
        server.output().awaitEnd();
        return ToolResult.error("The command did not listen on $HOST and $PORT. It wrote:\n"
                + server.output().text());
    }

    /** Returns what the server wrote, if there was one. */
    Optional<String> stop(Path folder) {
        Optional<Server> server = Optional.ofNullable(running.remove(folder));
        server.ifPresent(Server::end);
        return server.map(ended -> ended.output().text());
    }

    @Override
    public void close() {
        running.keySet().forEach(this::stop);
    }

    private static boolean listens(Process process, int port) throws InterruptedException {
        long deadline = System.nanoTime() + TIME_TO_LISTEN.toNanos();
        while (!process.waitFor(100, TimeUnit.MILLISECONDS) && deadline - System.nanoTime() > 0) {
            try (var probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return probe.isConnected();
            } catch (IOException notYet) {
                // It is still starting.
            }
        }
        return false;
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
