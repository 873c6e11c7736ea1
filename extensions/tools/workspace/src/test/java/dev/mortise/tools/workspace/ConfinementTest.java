package dev.mortise.tools.workspace;

import static java.nio.file.StandardOpenOption.READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ConfinementTest extends OnWorkspace {
    Path secret;

    @BeforeEach
    void makeTheNeighbours() throws IOException {
        secret = Files.writeString(
                Files.createDirectory(outside.resolve("work-secrets")).resolve("key"), "hush");
        Files.createSymbolicLink(root.resolve("to-file"), secret);
        Files.createSymbolicLink(root.resolve("to-folder"), Path.of("../work-secrets"));
        Files.createSymbolicLink(root.resolve("to-link"), Path.of("to-file"));
        Files.createSymbolicLink(root.resolve("to-nothing"), secret.resolveSibling("new"));
        Files.createSymbolicLink(root.resolve("to-itself"), Path.of("to-itself"));
    }

    @Test
    void noPathLeadsOut() {
        for (String path : List.of(
                "../work-secrets/key",
                "a/../../work-secrets/key",
                secret.toString(),
                "to-file",
                "to-link",
                "to-folder/key",
                "to-folder/new/deep",
                "to-nothing",
                "to-itself")) {
            assertThat(List.of(
                            read(path),
                            write(path, "gone"),
                            edit(path, "hush", "gone"),
                            call("list_files", Map.of("path", path)),
                            call("search_files", Map.of("pattern", "hush", "path", path))))
                    .containsOnly("'" + path + "' leads out of the workspace, or through a broken link.");
        }
        assertThat(read("a\0b")).startsWith("That is not a path");
        assertThat(secret).hasContent("hush");
        assertThat(secret.getParent().toFile().list()).containsExactly("key");
    }

    @Test
    void linksAreListedAndDeletedButNotFollowed() {
        assertThat(call("list_files", Map.of())).contains("to-folder (link)").doesNotContain("key");
        assertThat(search("hush")).isEqualTo("No line matches.");
        assertThat(delete("to-folder/key")).contains("leads out");
        assertThat(delete("../work-secrets/key")).contains("leads out");
        assertThat(delete("to-file")).startsWith("Deleted");
        assertThat(delete("to-folder")).startsWith("Deleted");
        assertThat(secret).hasContent("hush");
    }

    @Test
    void aLinkThatStaysInsideWorks() throws IOException {
        Path file = file("docs/v2/index.md", "old");
        Files.createSymbolicLink(root.resolve("latest"), Path.of("docs/v2"));

        edit("latest/../latest/index.md", "old", "new");

        assertThat(file).hasContent("new");
    }

    @Test
    void gitsOwnFilesAreReadButNotChanged() throws IOException {
        Path config = file(".git/config", "[core]");
        Files.createSymbolicLink(root.resolve("alias"), Path.of(".git"));

        assertThat(read(".git/config")).contains("[core]");
        assertThat(List.of(write("alias/config", ""), write("lib/.GIT", ""), delete(".git/config")))
                .allSatisfy(result -> assertThat(result).contains("Git's own files"));
        assertThat(config).hasContent("[core]");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFolderThatBecomesALinkAfterTheCheckIsNotEntered() throws IOException {
        Path file = file("lib/key", "mine");
        Path checked = new Workspace(root, 100).resolve("lib/key");
        Files.delete(file);
        Files.delete(root.resolve("lib"));
        Files.createSymbolicLink(root.resolve("lib"), secret.getParent());

        assertThatIOException().isThrownBy(() -> new SymlinkSafeFiles(root).open(checked, READ));
        assertThatIOException().isThrownBy(() -> new SymlinkSafeFiles(root).delete(checked));
        assertThat(secret).hasContent("hush");
    }
}
