package dev.mortise.it.sdk;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Patience;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Reply;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchetypeIT {
    private static final Path PROJECT = Path.of(System.getProperty("mortise.project"));
    private static final String VERSION = System.getProperty("mortise.version");

    /** What a generated project needs of this build: each artifact, and the folder that builds it. */
    private static final Map<String, String> ARTIFACTS = Map.ofEntries(
            entry("mortise", "."),
            entry("mortise-api", "platform-api"),
            entry("mortise-platform", "platform-impl"),
            entry("mortise-core", "platform-impl/core"),
            entry("mortise-discovery", "platform-impl/discovery"),
            entry("mortise-jakarta", "platform-impl/jakarta"),
            entry("mortise-modules", "platform-impl/modules"),
            entry("mortise-extensions", "extensions"),
            entry("mortise-sdk", "extensions/sdk"),
            entry("mortise-test-kit", "extensions/sdk/test-kit"),
            entry("mortise-archetype", "extensions/sdk/archetype"));

    @TempDir
    Path work;

    @Test
    void theGeneratedProjectPassesItsTestAndItsJarRunsInAServer() throws Exception {
        prepareRepository();

        maven(
                work,
                "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate",
                "-DarchetypeCatalog=internal",
                "-DarchetypeGroupId=dev.mortise",
                "-DarchetypeArtifactId=mortise-archetype",
                "-DarchetypeVersion=" + VERSION,
                "-DgroupId=org.example",
                "-DartifactId=my-agents");
        String log = maven(work.resolve("my-agents"), "package");

        assertThat(log).contains("Tests run: 1, Failures: 0, Errors: 0");
        Client admin = Shared.admin();
        JsonObject module = admin.upload(Files.readAllBytes(work.resolve("my-agents/target/my-agents.jar")))
                .expect(201);
        assertThat(module.getString("name")).contains("my-agents");
        assertThat(module.getJsonArray("tools")).hasToString("[\"greet\"]");
        var script = Shared.model().script(Reply.call("greet", "{\"name\":\"Ada\"}"), Reply.say("Greeted."));
        assertThat(admin.run("greeter", script.input()).getString("output")).isEqualTo("Greeted.");
        assertThat(script.requests().get(1).results()).containsExactly("Hello, Ada!");
    }

    /** This build's artifacts, beside links to everything else in the user's repository, into which none is installed. */
    private void prepareRepository() throws IOException {
        Path users = Path.of(System.getProperty("maven.repository"));
        Path repository = work.resolve("repository");
        linkChildren(users, repository, "dev");
        linkChildren(users.resolve("dev"), repository.resolve("dev"), "mortise");
        for (var artifact : ARTIFACTS.entrySet()) {
            Path from = PROJECT.resolve(artifact.getValue());
            Path to = Files.createDirectories(repository.resolve("dev/mortise/" + artifact.getKey() + "/" + VERSION));
            String name = artifact.getKey() + "-" + VERSION;
            Files.copy(from.resolve("pom.xml"), to.resolve(name + ".pom"));
            if (Files.exists(from.resolve("src/main"))) {
                Files.copy(from.resolve("target/" + name + ".jar"), to.resolve(name + ".jar"));
            }
        }
    }

    private static void linkChildren(Path from, Path to, String except) throws IOException {
        Files.createDirectories(to);
        if (Files.isDirectory(from)) {
            try (Stream<Path> children = Files.list(from)) {
                for (Path child :
                        children.filter(path -> !path.endsWith(except)).toList()) {
                    Files.createSymbolicLink(to.resolve(child.getFileName()), child);
                }
            }
        }
    }

    private String maven(Path folder, String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "--batch-mode",
                "--no-transfer-progress",
                "--no-snapshot-updates",
                "-Dmaven.repo.local=" + work.resolve("repository")));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(work, "maven", ".log");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().keySet().removeAll(Set.of("MAVEN_PROJECTBASEDIR", "MAVEN_CMD_LINE_ARGS"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS))
                    .as(Files.readString(log))
                    .isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
