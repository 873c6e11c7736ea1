package dev.mortise.cdi.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.modules.config.KeyPattern;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigSettingsTest {
    @TempDir
    Path home;

    private final Map<String, String> systemProperties = new HashMap<>();

    private Config config(byte[] file, Map<String, String> environment) throws IOException {
        Files.write(home.resolve("mortise.properties"), file);
        Supplier<SmallRyeConfigBuilder> defaults = () -> new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withSources(
                        new PropertiesConfigSource(systemProperties, "system", 400),
                        new EnvConfigSource(environment, 300),
                        new PropertiesConfigSource(
                                Map.of("mortise.threads", "1", "mortise.home", home.toString()), "archive", 100));
        return defaults.get()
                .withSources(HomeSources.addedTo(defaults.get().build()))
                .build();
    }

    private Settings settings(byte[] file, Map<String, String> environment) throws IOException {
        return ConfigSettings.of(config(file, environment));
    }

    private List<String> warnings(String file, Map<String, String> environment) throws IOException {
        return new SourceCheck(config(file.getBytes(UTF_8), environment)).warnings();
    }

    private Settings settings(String file, Map<String, String> environment) throws IOException {
        return settings(file.getBytes(UTF_8), environment);
    }

    @Test
    void readsAFileAsWindowsEditorsSaveIt() throws IOException {
        Settings settings = settings("\uFEFFmortise.threads = 8 \r\n\r\n# 注释\r\nshop.name=苏州 Åse\r\n", Map.of());

        assertThat(settings.integer("mortise.threads", 1)).contains(8);
        assertThat(settings.get("shop.name")).contains("苏州 Åse");
        assertThat(settings.get("mortise.home")).contains(home.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void saysThatAFileIsNotUtf8(String charset) {
        assertThatThrownBy(() -> settings("shop.name=Åse".getBytes(charset), Map.of()))
                .hasMessageContaining("mortise.properties is not UTF-8");
    }

    @Test
    void saysHowToWriteABackslash() {
        assertThatThrownBy(() -> settings("folder=C:\\users", Map.of())).hasMessageContaining("backslash twice");
    }

    @Test
    void theEnvironmentOverridesTheFileAndFillsItsReferences() throws IOException {
        Settings settings = settings(
                "mortise.model.my-main.provider=demo\nmortise.model.my-main.api-key=${MY_KEY}",
                Map.of(
                        "MY_KEY",
                        "secret",
                        "MORTISE_MODEL_MY_MAIN_PROVIDER",
                        "other",
                        "MORTISE_MODEL_SPARE_PROVIDER",
                        "demo"));

        assertThat(settings.get("mortise.model.my-main.provider")).contains("other");
        assertThat(settings.get("mortise.model.my-main.api-key")).contains("secret");
        assertThat(settings.under("mortise.model").keys())
                .containsExactly("my-main.api-key", "my-main.provider", "spare.provider");
    }

    @Test
    void aReferenceThatIsNotSetIsNamedAndTheRestOfTheValueIsNot() throws IOException {
        Settings settings =
                settings("mortise.trace-url=https://${DB}/m?password=swordfish\nmortise.token=${T:}", Map.of());

        assertThatThrownBy(() -> settings.get("mortise.trace-url"))
                .hasMessage("mortise.trace-url refers to ${DB}, which is not set");
        assertThat(settings.get("mortise.token")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mortise.limits.rounds", "mortise.limits.calls-per-round", "shop.max-items", "otel.bsp.x"})
    void aBlankVariableOrSystemPropertyHidesNothing(String key) throws IOException {
        String variable = KeyPattern.variable(key);
        for (String blank : List.of("", " ")) {
            systemProperties.clear();
            Settings settings = settings(key + "=2", Map.of(variable, blank));
            assertThat(settings.values()).containsEntry(key, "2");

            systemProperties.put(key, blank);
            assertThat(settings(key + "=2", Map.of()).get(key)).contains("2");
            assertThat(settings(key + "=2", Map.of(variable, "3")).get(key)).contains("3");
            assertThat(settings("", Map.of(variable, blank)).get(key)).isEmpty();
        }
    }

    @Test
    void whatABlankWouldHideKeepsItsReferencesItsProfileAndItsDefault() throws IOException {
        Settings settings = settings("""
                mp.config.profile=prod
                mortise.limits.rounds=${N}
                mortise.limits.turns=1
                %prod.mortise.limits.turns=7
                mortise.threads=
                """, Map.of("N", "5", "MORTISE_LIMITS_ROUNDS", "", "MORTISE_LIMITS_TURNS", ""));

        assertThat(settings.get("mortise.limits.rounds")).contains("5");
        assertThat(settings.get("mortise.limits.turns")).contains("7");
        assertThat(settings.get("mortise.threads")).contains("1");
    }

    @Test
    void aCriticalKeyThatIsHiddenOrSpeltAsAVariableStillStopsTheStart() {
        assertThatThrownBy(() -> settings("mortise.store.url=x", Map.of("MORTISE_STORE_URL", "")))
                .hasMessageContaining("blank MORTISE_STORE_URL");
        assertThatThrownBy(() -> settings("MORTISE_STORE_URL=x", Map.of()))
                .hasMessage("MORTISE_STORE_URL is no setting. Did you mean 'mortise.store.url'?");
    }

    @Test
    void aVariablesNameInTheFileIsObeyed() throws IOException {
        String file = "MORTISE_LIMITS_CALLS_PER_ROUND=2\nMORTISE_LIMITS_ROUNDS=3\nMORTISE_LIMITS_TURNS=4\nSHOP_MAX=5";
        Map<String, String> environment = Map.of("MORTISE_LIMITS_ROUNDS", "", "MORTISE_LIMITS_TURNS", "9");
        Settings settings = settings(file, environment);

        assertThat(settings.get("mortise.limits.calls-per-round")).contains("2");
        assertThat(settings.get("mortise.limits.rounds")).contains("3");
        assertThat(settings.get("mortise.limits.turns")).contains("9");
        assertThat(settings.get("shop.max")).contains("5");
        assertThat(warnings(file, environment)).isEmpty();
    }

    @Test
    void aVariableIsListedBelowTheNameThatTheFileSpellsWithAHyphen() throws IOException {
        Settings settings = settings(
                "mortise.model.my-main.timeout=PT1S",
                Map.of("MORTISE_MODEL_MY_MAIN_PROVIDER", "demo", "MORTISE_MODEL_MY_MAIN_HEADERS_TEAM", "x"));

        assertThat(settings.under("mortise.model").keys())
                .containsExactly("my-main.headers.team", "my-main.provider", "my-main.timeout");
    }

    @Test
    void aBlankVariableDoesNotPassAMisspeltKeyOffAsItself() throws IOException {
        assertThat(settings("mortise.limits.calls_per_round=2", Map.of("MORTISE_LIMITS_CALLS_PER_ROUND", ""))
                        .keys())
                .contains("mortise.limits.calls_per_round")
                .doesNotContain("MORTISE_LIMITS_CALLS_PER_ROUND");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mortise.limits.rounds=77;mortise.limits.rounds=3 | mortise.limits.rounds has different values
            mortise.limits.rounds=77;mortise.limits.rounds=  | only the last counts
            mortise.limits.rounds=77;MORTISE_LIMITS_ROUNDS=3 | one of them as MORTISE_LIMITS_ROUNDS
            limits.rounds=77                                 | Did you mean 'mortise.limits.rounds'?
            model.main.timeout=77                            | Did you mean 'mortise.model.main.timeout'?
            mortice.limits.rounds=77                         | Did you mean 'mortise.limits.rounds'?
            mortice.tool.ping.timeout=77                     | Did you mean 'mortise.tool.ping.timeout'?
            mortise_limits_calls_per_round=77                | Did you mean 'mortise.limits.calls-per-round'?
            mortise-limits-rounds=77                         | Did you mean 'mortise.limits.rounds'?
            -Dmortise.limits.rounds=77                       | Did you mean 'mortise.limits.rounds'?
            \\u200Bmortise.limits.rounds=77                  | '<U+200B>mortise.limits.rounds' has no effect
            export MORTISE_LIMITS_ROUNDS=77                  | MORTISE_LIMITS_ROUNDS has no effect
            shop.folder=C:\\;mortise.limits.rounds=77        | inside the value of 'shop.folder'
            mortise.port=77                                  | Set the variable MORTISE_PORT.
            MORTISE_HOME=77                                  | Set the variable MORTISE_HOME.
            """)
    void aLineThatIsLostGetsOneWarningWithoutItsValue(String lines, String words) throws IOException {
        assertThat(warnings(lines.replace(';', '\n'), Map.of()))
                .singleElement()
                .asString()
                .contains(words)
                .doesNotContain("77");
    }

    @Test
    void aVariableWithAMisspeltPrefixOrGivenAsASystemPropertyIsReported() throws IOException {
        systemProperties.put("MORTISE_LIMITS_CALLS_PER_ROUND", "2");

        assertThat(warnings("", Map.of("MORTICE_LIMITS_ROUNDS", "2")))
                .containsExactly(
                        "'MORTISE_LIMITS_CALLS_PER_ROUND' has no effect. Did you mean 'mortise.limits.calls-per-round'?",
                        "'MORTICE_LIMITS_ROUNDS' has no effect. Did you mean 'mortise.limits.rounds'?");
    }

    @Test
    void rightSettingsAndOtherPeoplesGetNoWarning() throws IOException {
        assertThat(warnings(
                        "mortise.threads=2\nmortise.threads=2\nmortise.port=1\nshop.limits.rounds=1\nmodel.a.b=1",
                        Map.of("MORTISE_PORT", "1", "MORTISE_LIMITS_TURNS", "2", "THREADS", "1", "HOME", "/")))
                .isEmpty();
    }

    @Test
    void aHomeThatCannotBeMadeIsNamedWithTheFix() throws IOException {
        Path file = Files.createFile(home.resolve("file"));

        assertThatThrownBy(new Home(file)::create)
                .hasMessageContainingAll(file.toString(), "not writable", "MORTISE_HOME");
    }
}
