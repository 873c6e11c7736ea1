package dev.mortise.tools.shell;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs commands as the server's own user, each in a process group of its own where the system has {@code setsid}. */
final class UnconfinedSandbox implements Sandbox {
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    /** A process with these variables alone, and the server's {@code PATH}. */
    static Process launch(List<String> words, Path folder, Map<String, String> environment) throws IOException {
        var builder = new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("LANG", "C.UTF-8");
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }

    @Override
    public boolean confines() {
        return false;
    }

    @Override
    public Process start(String command, Path folder, Map<String, String> environment, boolean network)
            throws IOException {
        List<String> words = List.of(SETSID.toString(), "/bin/sh", "-c", command);
        Map<String, String> variables = new HashMap<>(Map.of("HOME", System.getProperty("user.home")));
        variables.putAll(environment);
        return launch(Files.isExecutable(SETSID) ? words : words.subList(1, words.size()), folder, variables);
    }

    /** A child whose parent has exited is no descendant any more, but is still in the group. */
    @Override
    public void end(Process process) {
        Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        try {
            new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
