package dev.mortise.abilities.skills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.abilities.Bench;
import dev.mortise.api.ToolCall;
import dev.mortise.testing.TestServer;
import jakarta.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkillsTest {
    @RegisterExtension
    final TestServer server = Bench.server(Skills.class);

    @TempDir
    Path home;

    @BeforeEach
    void shelve() throws IOException {
        server.setting("mortise.home", home.toString());
        write(
                "packing/SKILL.md",
                "\uFEFF\r\n--- \r\nname: packing\r\ndescription: >\r\n  Packs a bag\r\n  收拾行李\r\nmetadata:\r\n  a: b\r\n---\r\n\r\nRoll shirts.\r\n---\r\nEnd.");
        write("packing/lists/winter.md", "Gloves");
        write("packing/.env", "private");
        write("spy/skill.MD", "---\nName: 007\nDescription: \"Use: rarely\"\n---\nprivate");
    }

    @Test
    void skillsAreOfferedByDescriptionAndLoadedOnDemand() {
        server.model()
                .calls("skills_load_skill", Map.of("name", "Packing"))
                .callsTogether(read("lists\\winter.md"))
                .says("Done.");
        Bench.run(server, "Pack");

        assertThat(Bench.instructions(server)).endsWith("\n- 007: Use: rarely\n- packing: Packs a bag 收拾行李");
        assertThat(server.model().toolResults())
                .containsExactly(
                        "Roll shirts.\n---\nEnd.\n\nFiles to read with skills_read_file: lists/winter.md", "Gloves");
    }

    @Test
    void noPathLeavesTheFolder() throws IOException {
        Path outside = home.resolve("skills/spy/skill.MD");
        Files.createSymbolicLink(home.resolve("skills/packing/link.md"), outside);
        Files.createSymbolicLink(home.resolve("skills/packing/door"), outside.getParent());
        List<String> paths =
                List.of("../spy/skill.MD", outside.toString(), "link.md", "door/skill.MD", ".env", "lists", "", "a\0b");
        server.model()
                .callsTogether(paths.stream().map(SkillsTest::read).toArray(ToolCall[]::new))
                .says("Done.");
        Bench.run(server, "Read");

        assertThat(server.model().toolResults())
                .hasSameSizeAs(paths)
                .allSatisfy(result -> assertThat(result).contains("has no file", "It has [lists/winter.md]"));
    }

    @Test
    void longFilesComeInPagesAndOthersAreRefusedWithTheReason() throws IOException {
        write("packing/long.txt", "a".repeat(15_999) + "😀end");
        write("packing/huge.txt", "a".repeat((1 << 20) + 1));
        Files.write(home.resolve("skills/packing/logo.png"), new byte[] {(byte) 0x89, 'P'});
        server.model()
                .callsTogether(read("long.txt"), read("huge.txt"), read("logo.png"))
                .calls("skills_read_file", Map.of("name", "packing", "path", "long.txt", "offset", 15_999))
                .says("Done.");
        Bench.run(server, "Read");

        assertThat(server.model().toolResults())
                .satisfiesExactly(
                        first -> assertThat(first)
                                .endsWith("a\n[Go on with skills_read_file: path long.txt, offset 15999]"),
                        huge -> assertThat(huge).contains("larger than 1 MiB"),
                        binary -> assertThat(binary).contains("not text in UTF-8"),
                        rest -> assertThat(rest).isEqualTo("😀end"));
    }

    @Test
    void anAgentReachesOnlyItsOwnSkills() {
        server.setting("mortise.agent.subject.skills.only", "packing");
        server.model().calls("skills_load_skill", Map.of("name", "007")).says("Done.");
        Bench.run(server, "Spy");

        assertThat(Bench.instructions(server)).doesNotContain("007");
        assertThat(server.model().toolResults()).singleElement().asString().contains("The skills are [packing]");
    }

    @Test
    void changesShowAtOnceAndABrokenSkillOrATwinHarmsNoOther() throws IOException {
        var shelf = new SkillCatalog();
        assertThat(shelf.skillsIn(List.of(home.resolve("none")))).isEmpty();
        assertThat(shelf.skillsIn(List.of(home.resolve("skills")))).hasSize(2);
        write("spy/skill.MD", "broken");
        write("twin/SKILL.md", "---\nname: packing\ndescription: Second\n---\n");

        assertThat(shelf.skillsIn(List.of(home.resolve("skills"))))
                .extracting(Skill::description)
                .containsExactly("Packs a bag 收拾行李");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "# Title | must begin with",
                "---;name: a | must begin with",
                "---;--- | needs a name",
                "---;name: a;description: [b];--- | needs a description",
                "---;name: a;description: Use when: b;--- | line 3"
            })
    void aBrokenSkillSaysWhy(String lines, String reason) throws IOException {
        Path file = write("bad/SKILL.md", lines.replace(';', '\n'));

        assertThatThrownBy(() -> Skill.read(file)).hasMessageContaining(reason);
    }

    private Path write(String name, String text) throws IOException {
        Path file = home.resolve("skills").resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static ToolCall read(String path) {
        return ToolCall.of(
                "skills_read_file",
                Json.createObjectBuilder()
                        .add("name", "packing")
                        .add("path", path)
                        .build());
    }
}
