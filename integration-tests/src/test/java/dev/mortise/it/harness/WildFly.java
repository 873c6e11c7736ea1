package dev.mortise.it.harness;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stock WildFly with the built WAR. It takes the place of the zip's Liberty where {@code wildfly.home} is set. */
record WildFly(Path installation, int managementPort) {
    static final String STARTED = "WFLYSRV0025";

    static Optional<WildFly> ifChosen() {
        return Optional.ofNullable(System.getProperty("wildfly.home"))
                .map(folder -> new WildFly(Path.of(folder), Server.freePort()));
    }

    /** Turns a command of {@code bin/mortise run} into one of the JVM itself, so that signals reach it. */
    ProcessBuilder insteadOf(ProcessBuilder run, Path home, int port) {
        Path base = home.resolve("wildfly");
        if (!Files.exists(base)) {
            Io.run(() -> lay(base));
        }
        List<String> words = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        words.addAll(List.of(run.environment().get("JVM_ARGS").split(" ")));
        words.addAll(List.of(
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=" + base,
                "-Dmortise.library=" + Distribution.root().resolve("library"),
                "-jar",
                installation.resolve("jboss-modules.jar").toString(),
                "-mp",
                installation.resolve("modules").toString(),
                "org.jboss.as.standalone",
                "--read-only-server-config=standalone-microprofile.xml",
                "-Djboss.home.dir=" + installation,
                "-Djboss.server.base.dir=" + base,
                "-Djboss.server.log.dir=" + home.resolve("logs"),
                "-Djboss.http.port=" + port,
                "-Djboss.https.port=0",
                "-Djboss.management.http.port=" + managementPort));
        return run.command(words);
    }

    void addLibrary(Path home, String name, byte[] jar) throws IOException {
        lay(home.resolve("wildfly"));
        try (FileSystem war = FileSystems.newFileSystem(home.resolve("wildfly/deployments/ROOT.war"))) {
            Files.write(war.getPath("WEB-INF/lib", name), jar);
        }
    }

    private void lay(Path base) throws IOException {
        Files.copy(
                Path.of(System.getProperty("mortise.war")),
                Files.createDirectories(base.resolve("deployments")).resolve("ROOT.war"));
        Path configuration = Files.createDirectory(base.resolve("configuration"));
        try (Stream<Path> files = Files.list(installation.resolve("standalone/configuration"))) {
            for (Path file : files.toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
    }
}
