package dev.mortise.examples.coding;

import dev.mortise.api.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** @param base a URL or a folder, below which each repository lies as {@code OWNER/NAME} */
record GitRepositories(String base) {
    /** Fetches that commit alone, so the model cannot read the fix in a later one. */
    void checkOut(String repository, String commit, Path folder) {
        boolean done = git(folder, "init", "--quiet")
                && git(folder, "fetch", "--quiet", "--depth=1", "--", base + "/" + repository, commit)
                && git(folder, "checkout", "--quiet", "--force", commit);
        if (!done) {
            throw Failure.permanent(
                    Failure.NOT_FOUND,
                    "The commit " + commit + " of " + repository
                            + " cannot be fetched. Check coding-agent.repositories.");
        }
    }

    private static boolean git(Path folder, String... arguments) {
        var command = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        command.environment().put("GIT_TERMINAL_PROMPT", "0");
        try {
            Process git = command.start();
            try {
                return git.waitFor(10, TimeUnit.MINUTES) && git.exitValue() == 0;
            } finally {
                git.destroyForcibly();
            }
        } catch (IOException | InterruptedException e) {
            throw Failure.permanent("git could not be run. Is it installed?").causedBy(e);
        }
    }
}
