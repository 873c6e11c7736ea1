package dev.mortise.discovery;

import dev.mortise.api.Failure;
import dev.mortise.api.Model;
import dev.mortise.api.ModelInfo;
import dev.mortise.api.ModelProvider;
import dev.mortise.api.Settings;
import dev.mortise.core.catalog.ModelDefinition;
import dev.mortise.core.catalog.ModelProviders;
import dev.mortise.core.catalog.Origin;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The {@code mortise.model.NAME.*} blocks of the configuration, and the models that providers make of them. */
final class ConfiguredModels {
    private static final Logger LOG = Logger.getLogger(ConfiguredModels.class.getName());
    private static final String PREFIX = "mortise.model";

    private ConfiguredModels() {}

    static List<ModelDefinition> create(ModelProvider provider, Origin origin, Settings root, BeanInstances instances) {
        return ModelProviders.byModel(root).entrySet().stream()
                .filter(block -> block.getValue().equalsIgnoreCase(provider.name()))
                .map(block -> create(block.getKey(), provider, origin, root, instances))
                .toList();
    }

    /** A block that is wrong becomes a model that says so, which leaves the provider's other models working. */
    private static ModelDefinition create(
            String name, ModelProvider provider, Origin origin, Settings root, BeanInstances instances) {
        try {
            Model model = provider.create(root.under(PREFIX).under(name));
            if (model instanceof AutoCloseable closeable) {
                instances.closeLater(closeable);
            }
            return new ModelDefinition(origin, name, model, model.info(), Map.of());
        } catch (RuntimeException e) {
            String message = "The model '" + name + "' cannot be used: "
                    + (e instanceof IllegalArgumentException
                            ? e.getMessage()
                            : "its provider failed, as the log shows");
            LOG.log(Level.WARNING, message, e instanceof IllegalArgumentException ? null : e);
            Model broken = (request, context) -> {
                throw Failure.permanent(Failure.INVALID, message);
            };
            return new ModelDefinition(origin, name, broken, ModelInfo.of(provider.name(), ""), Map.of());
        }
    }
}
