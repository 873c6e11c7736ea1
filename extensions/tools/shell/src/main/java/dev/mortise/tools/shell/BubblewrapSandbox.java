package dev.mortise.tools.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Runs commands in namespaces of their own, where they see the system's programs and can write only their folder. */
final class BubblewrapSandbox implements Sandbox, AutoCloseable {
    private static final List<String> SYSTEM = List.of(
            "/usr",
            "/bin",
            "/sbin",
            "/lib",
            "/lib32",
            "/lib64",
            "/etc/alternatives",
            "/etc/ld.so.cache",
            "/etc/ssl/certs",
            "/etc/resolv.conf",
            "/etc/hosts",
            "/etc/passwd",
            "/etc/group",
            "/etc/localtime");

    private final List<Path> readable;

    /** A sandbox dies with the thread that started it, so all are started by one that lives as long as the module. */
    private final ExecutorService starter = Executors.newSingleThreadExecutor(work -> {
        var thread = new Thread(work, "mortise-sandbox");
        thread.setDaemon(true);
        return thread;
    });

    BubblewrapSandbox(List<Path> readable) {
        this.readable = readable;
    }

    /** Containers often have the program, and forbid the namespaces. */
    boolean works() {
        try {
            return start("true", Path.of(System.getProperty("java.io.tmpdir")), Map.of(), false)
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public boolean confines() {
        return true;
    }

    @Override
    public Process start(String command, Path folder, Map<String, String> environment, boolean network)
            throws IOException {
        List<String> words = new ArrayList<>(List.of(
                "bwrap",
                "--die-with-parent",
                "--new-session",
                "--unshare-all",
                "--cap-drop",
                "ALL",
                "--proc",
                "/proc",
                "--dev",
                "/dev",
                "--tmpfs",
                "/tmp"));
        if (network) {
            words.add("--share-net");
        }
        Stream.concat(SYSTEM.stream(), readable.stream().map(Path::toString))
                .forEach(path -> words.addAll(List.of("--ro-bind-try", path, path)));
        String place = folder.toString();
        words.addAll(List.of("--bind", place, place, "--chdir", place, "--remount-ro", "/", "/bin/sh", "-c", command));
        Map<String, String> variables = new HashMap<>(Map.of("HOME", "/tmp"));
        variables.putAll(environment);
        var started = new CompletableFuture<Process>();
        starter.execute(() -> {
            try {
                started.complete(UnconfinedSandbox.launch(words, folder, variables));
            } catch (IOException | RuntimeException e) {
                started.completeExceptionally(e);
            }
        });
        try {
            return started.join();
        } catch (CompletionException e) {
            throw new IOException("bubblewrap cannot be started", e.getCause());
        }
    }

    /** The end of its first process ends every other in the namespace. */
    @Override
    public void end(Process process) {
        process.toHandle().destroyForcibly();
    }

    @Override
    public void close() {
        starter.shutdown();
    }
}
