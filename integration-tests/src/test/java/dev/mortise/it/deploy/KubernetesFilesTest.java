package dev.mortise.it.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** No test applies the Kubernetes files, so this one checks that their names and numbers agree. */
class KubernetesFilesTest {
    private static final Path FOLDER = Path.of("../liberty-config/deploy/kubernetes");

    private final Map<String, JsonObject> byKind = new HashMap<>();
    private JsonObject annotations;
    private JsonObject pod;
    private JsonObject container;

    @BeforeEach
    void readWhatTheKustomizationLists() throws IOException {
        for (String file : read("kustomization.yaml").getJsonArray("resources").getValuesAs(JsonString::getString)) {
            JsonObject resource = read(file);
            byKind.put(resource.getString("kind"), resource);
        }
        annotations = at(byKind.get("Deployment"), "/spec/template/metadata/annotations");
        pod = at(byKind.get("Deployment"), "/spec/template/spec");
        container = at(pod, "/containers/0");
    }

    @Test
    void theStateStoreIsForThisAppAlone() {
        assertThat(byKind.get("Component").getJsonArray("scopes")).containsExactly(annotations.get("dapr.io/app-id"));
    }

    @Test
    void theSidecarsPurgeEveryEndedWorkflow() {
        JsonObject configuration = byKind.get("Configuration");

        assertThat(configuration.getValue("/metadata/name")).isEqualTo(annotations.get("dapr.io/config"));
        assertThat(at(configuration, "/spec/workflow/stateRetentionPolicy")).containsKey("anyTerminal");
    }

    @Test
    void theHeapTakesMostOfTheMemoryLimitAndLeavesRoomOutsideIt() {
        int limit = 1024 * number(at(container, "/resources/limits").getString("memory"), "(\\d+)Gi");

        assertThat(number(variable("JVM_ARGS"), "-Xmx(\\d+)m")).isBetween(limit / 2, limit - 500);
    }

    @Test
    void theSidecarOutlivesTheNodeAndThePodOutlivesBoth() {
        int pause = Integer.parseInt(
                at(container, "/lifecycle/preStop/exec").getJsonArray("command").getString(1));
        long grace = Duration.parse(variable("MORTISE_SHUTDOWN_GRACE")).toSeconds();

        assertThat(pause).isPositive();
        assertThat((long) number(annotations.getString("dapr.io/block-shutdown-duration"), "(\\d+)s"))
                .isStrictlyBetween(pause + grace, (long) pod.getInt("terminationGracePeriodSeconds"));
    }

    private String variable(String name) {
        return container.getJsonArray("env").getValuesAs(JsonObject.class).stream()
                .filter(variable -> variable.getString("name").equals(name))
                .findFirst()
                .orElseThrow()
                .getString("value");
    }

    private static int number(String text, String pattern) {
        assertThat(text).matches(pattern);
        return Integer.parseInt(text.replaceAll(pattern, "$1"));
    }

    private static JsonObject at(JsonObject object, String pointer) {
        return object.getValue(pointer).asJsonObject();
    }

    private static JsonObject read(String file) throws IOException {
        Map<String, Object> yaml = new Yaml().load(Files.readString(FOLDER.resolve(file)));
        return Json.createObjectBuilder(yaml).build();
    }
}
