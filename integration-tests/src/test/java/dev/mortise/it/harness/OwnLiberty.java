package dev.mortise.it.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Gives each JVM of tests a Liberty server of its own for Arquillian, which finds that server among all the machine's
 * JVMs by its name.
 */
public final class OwnLiberty implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        String usr = System.getProperty("liberty.usr");
        if (usr == null || System.getProperty("liberty.server") != null) {
            return;
        }
        String name = "mortise-tests-" + ProcessHandle.current().pid();
        Io.run(() -> {
            Path server = Files.createDirectories(Path.of(usr, "servers", name));
            try (Stream<Path> files = Files.list(Path.of(usr, "template"))) {
                for (Path file : files.toList()) {
                    Files.copy(file, server.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        });
        System.setProperty("liberty.server", name);
        System.setProperty("liberty.port", String.valueOf(Server.freePort()));
    }
}
