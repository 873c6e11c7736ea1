package dev.mortise.modules.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.modules.port.ModuleIdentity;
import dev.mortise.modules.port.UnusableModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class YamlFuzz {
    @TempDir
    static Path folder;

    static Stream<byte[]> seeds() {
        return Stream.of("""
                name: guide
                description: "Guides\\n"
                instruction: |
                  Help {customer?}.
                model: main
                tools: &both [a, b]
                hooks: *both
                processors: p
                use:
                  - memory
                mcp: [db]
                delegates: [other]
                rolesAllowed: [staff]
                toolChoice: required
                maxRounds: 3
                options: {temperature: 0.3, topP: 1, maxOutputTokens: 9, stopSequences: ['x']}
                budget: {tokens: 1, modelCalls: 2, toolCalls: 3, cost: 0.5, time: PT2M}
                settings: {memory.recall: 2}
                """, """
                ---
                agents: [writer, editor]
                router: loop
                defaultModel: main
                maxTurns: 8
                roundsPerTurn: !!int 2
                """).map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyFileDefinesOneThingOrIsRefusedWithItsName(byte[] content) throws IOException {
        var bundle = new YamlBundle(Files.write(folder.resolve("guide.yaml"), content), 200);
        try {
            Contribution read =
                    bundle.read(new ModuleIdentity("1", "guide.yaml", "1")).contribution();
            assertThat(read.agents().size() + read.networks().size()).isOne();
        } catch (UnusableModule refused) {
            assertThat(refused.reasons()).first().asString().contains("guide.yaml");
        }
    }
}
