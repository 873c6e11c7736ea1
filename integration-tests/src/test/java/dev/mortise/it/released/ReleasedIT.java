package dev.mortise.it.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Distribution;
import dev.mortise.it.harness.Server;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReleasedIT {

    /** Also what a hardened installation looks like: a read-only folder, with a space in its name, and no root. */
    @ParameterizedTest
    @MethodSource("dev.mortise.it.released.ReleasedFilesTest#releases")
    @Tag("services")
    void itsHomeOpensAndItsModuleGoesOnWhereItWaited(Path release, @TempDir Path folder) throws IOException {
        try (var server = new Server("released")) {
            Path home = folder.resolve("a home");
            copy(release.resolve("home"), home);
            Path root = Distribution.unpackInto(folder.resolve("read only"));
            permit(folder, "rwxrwxrwx");
            permit(root, "r-xr-xr-x");
            Client api = server.environment("MORTISE_HOME", home.toString())
                    .launchedBy(command -> unprivileged(command, root))
                    .start()
                    .client();

            assertThat(server.console()).doesNotContain("WARN", "ERROR");
            JsonObject waiting =
                    api.get("/api/runs?status=waiting").list("runs").get(0);
            api.answer(waiting, true).expect(200);
            assertThat(api.ended(waiting).getString("output")).isEqualTo("Told: paid 17 for the 2nd time. Checked.");
            assertThat(api.get("/api/sessions/kept/messages").list("messages")).hasSize(8);
            assertThat(api.run("office", "note 帳").getString("output")).isEqualTo("Told: noted 帳. Checked.");
            assertThat(api.run("yaml-office", "note x").getString("output")).isEqualTo("Told: noted x. Checked.");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.mortise.it.released.ReleasedFilesTest#releases")
    void everyKeyOfItsModulesIsStillDeclared(Path release) throws IOException {
        List<String> declared = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(Distribution.root())) {
            for (Path jar : tree.filter(file -> file.getParent().endsWith("library")
                            || file.getParent().endsWith("WEB-INF/modules"))
                    .toList()) {
                try (var module = new JarFile(jar.toFile())) {
                    String keys = module.getManifest().getMainAttributes().getValue("Mortise-Settings");
                    declared.addAll(List.of(String.valueOf(keys).split(", *")));
                }
            }
        }

        assertThat(declared).containsAll(Files.readAllLines(release.resolve("module-keys.txt")));
    }

    private static ProcessBuilder unprivileged(ProcessBuilder command, Path root) {
        command.command().set(0, root.resolve("bin/mortise").toString());
        if (System.getProperty("user.name").equals("root")) {
            command.command().addAll(0, List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        return command.directory(root.toFile());
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path path : tree.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        }
    }

    private static void permit(Path top, String permissions) throws IOException {
        try (Stream<Path> tree = Files.walk(top)) {
            for (Path path : tree.toList()) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
            }
        }
    }
}
