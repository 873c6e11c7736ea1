package dev.mortise.cdi.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Settings;
import dev.mortise.modules.config.DeclaredKeys;
import dev.mortise.modules.config.KeyPattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyCheckTest {
    private Set<String> toolsets = Set.of();

    private static List<KeyPattern> patterns(String... texts) {
        return Stream.of(texts).map(KeyPattern::new).toList();
    }

    private List<String> warnings(String... lines) {
        Map<String, String> values = new HashMap<>(Map.of("mortise.model.main.provider", "compatible"));
        Stream.of(lines).map(line -> line.split("=", 2)).forEach(pair -> values.put(pair[0], pair[1]));
        return new KeyCheck(
                        Settings.of(values),
                        new KeyCheck.Names(Set.of("bean"), Set.of("get_weather"), toolsets, Set.of("planner")),
                        Map.of("compatible", Set.of("base-url", "headers."), "silent", Set.of()),
                        new DeclaredKeys(
                                patterns(
                                        "mortise.abilities.memory.recall",
                                        "mortise.agent.*.memory.recall",
                                        "mortise.agent.*.history.model",
                                        "mortise.far.*.url",
                                        "mortise.far.*.headers."),
                                Map.of("shell", patterns("mortise.shell.folder"))))
                .warnings();
    }

    @Test
    void rightKeysAndOtherPeoplesKeysPass() {
        assertThat(warnings(
                        "mortise.default-model=main",
                        "mortise.model.main.base-url=x",
                        "mortise.model.main.headers.X-Team=x",
                        "mortise.model.main.fallback=bean",
                        "mortise.model.bean.timeout=PT1S",
                        "mortise.model.other.provider=silent",
                        "mortise.model.other.anything=x",
                        "mortise.tool.get_weather.retry.max-retries=1",
                        "MORTISE_TOOL_GET_WEATHER_TIMEOUT=PT1S",
                        "mortise.tool.get.weather.timeout=PT1S",
                        "mortise.abilities.memory.recall=3",
                        "mortise.agent.planner.history.model=main",
                        "mortise.far.db.url=x",
                        "mortise.far.db.headers.X.Y=x",
                        "MORTISE_FAR_MY_DB_URL=x",
                        "mortise.far.my.db.url=x",
                        "shop.name=x"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mortise.defualt-model=main              | Did you mean 'mortise.default-model'?
            Mortise.Threads=1                       | Did you mean 'mortise.threads'?
            mortise.model.main.baseUrl=x            | Did you mean 'mortise.model.main.base-url'?
            mortise.model.main.base.url=x           | Did you mean 'mortise.model.main.base-url'?
            mortise.tool.get_weather.timout=PT1S    | Did you mean 'mortise.tool.get_weather.timeout'?
            mortise.tool.get_wether.timeout=PT1S    | no active module has a tool 'get_wether'. Did you mean 'get_weather'?
            mortise.model.spare.base-url=x          | mortise.model.spare.provider is not set.
            mortise.model.main.provider=compatibel  | no active module provides. Did you mean 'compatible'?
            mortise.default-model=Main              | no such model. Did you mean 'main'?
            mortise.far.db.uri=x                    | no such setting. Did you mean 'mortise.far.db.url'?
            mortise.far.db.header.X-Team=x          | Did you mean 'mortise.far.db.headers.X-Team'?
            mortise.far.a.b.url=x                   | Did you mean 'mortise.far.a.url'?
            mortise.shell.folder=x                  | 'shell', which reads it, is not enabled. Add it to mortise.modules.enable.
            mortise.shell.foldr=x                   | Did you mean 'mortise.shell.folder'?
            mortise.toolset.db.timeout=PT1S         | there is no toolset 'db'.
            """)
    void aMistakeGetsOneWarningWithWhatWasMeant(String line, String ending) {
        assertThat(warnings(line)).singleElement().asString().endsWith(ending);
    }

    @Test
    void anAbilitysKeyIsCheckedForItsAgentAndItsName() {
        assertThat(warnings("mortise.agent.planer.memory.recall=3", "mortise.abilities.memory.recal=3"))
                .satisfiesExactly(
                        key -> assertThat(key).endsWith("Did you mean 'mortise.abilities.memory.recall'?"),
                        agent -> assertThat(agent).endsWith("there is no agent 'planer'. Did you mean 'planner'?"));
    }

    @Test
    void aToolsetHasAGuardAndMayOfferAnyTool() {
        toolsets = Set.of("files");

        assertThat(warnings(
                        "mortise.toolset.files.timeout=PT1S",
                        "mortise.toolset.file.timeout=PT1S",
                        "mortise.tool.read_file.timeout=PT1S",
                        "mortise.tool.read_file.timout=PT1S",
                        "mortise.tool.get_wether.timeout=PT1S"))
                .satisfiesExactly(
                        tool -> assertThat(tool).endsWith("offers a tool 'get_wether'. Did you mean 'get_weather'?"),
                        key -> assertThat(key).endsWith("Did you mean 'mortise.tool.read_file.timeout'?"),
                        toolset -> assertThat(toolset).endsWith("there is no toolset 'file'. Did you mean 'files'?"));
    }

    @Test
    void aMisspeltVariableIsNamedAsAVariable() {
        assertThat(warnings("MORTISE_STORE_URI=x", "mortise.store.uri=x"))
                .containsExactly(
                        "MORTISE_STORE_URI has no effect: there is no such setting. Did you mean 'MORTISE_STORE_URL'?");
    }
}
