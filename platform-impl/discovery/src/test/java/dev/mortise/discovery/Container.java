package dev.mortise.discovery;

import dev.mortise.api.Settings;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.core.catalog.types.Mapping;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A Weld container that holds just the classes of one test. */
final class Container implements AfterEachCallback {
    final Discovery discovery = new Discovery();
    final Map<String, String> settings = new HashMap<>();
    WeldContainer weld;
    Definitions definitions;

    Contribution read(Class<?>... classes) {
        weld = new Weld(UUID.randomUUID().toString())
                .disableDiscovery()
                .skipShutdownHook()
                .addExtension(discovery)
                .beanClasses(classes)
                .initialize();
        var origin = new Origin("1", "shop", "1.0.0", new Mapping(), Boundary.OPEN);
        definitions = discovery.read(weld.getBeanManager(), origin, Settings.of(settings), ToolBodies.PLAIN);
        return definitions.contribution();
    }

    ToolDefinition tool(String name) {
        return definitions.contribution().tools().stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    ToolResult call(String name, String arguments) throws Exception {
        return tool(name).body().call(json(arguments), null);
    }

    static JsonObject json(String text) {
        try (JsonReader reader = Json.createReader(new StringReader(text.replace('\'', '"')))) {
            return reader.readObject();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (weld != null) {
            weld.close();
        }
    }
}
