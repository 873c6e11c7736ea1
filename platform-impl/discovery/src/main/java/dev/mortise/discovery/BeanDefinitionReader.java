package dev.mortise.discovery;

import dev.mortise.api.Agent;
import dev.mortise.api.AgentProvider;
import dev.mortise.api.Model;
import dev.mortise.api.ModelProvider;
import dev.mortise.api.Network;
import dev.mortise.api.Settings;
import dev.mortise.api.Toolset;
import dev.mortise.api.ToolsetProvider;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.InvalidDefinitions;
import dev.mortise.core.catalog.ModelDefinition;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.catalog.ToolDefinition;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.microprofile.faulttolerance.Fallback;

/** Reads one container's beans once, and goes on after a problem so that the report holds them all. */
final class BeanDefinitionReader {
    private static final Logger LOG = Logger.getLogger(BeanDefinitionReader.class.getName());

    private final Origin origin;
    private final Settings settings;
    private final BeanInstances instances;
    private final List<Agent> agents = new ArrayList<>();
    private final List<Network> networks = new ArrayList<>();
    private final List<ToolDefinition> tools = new ArrayList<>();
    private final List<Extension<Object>> extensions = new ArrayList<>();
    private final List<ModelDefinition> models = new ArrayList<>();
    private final Map<String, Set<String>> providers = new HashMap<>();
    private final List<InvalidDefinitions.Problem> problems = new ArrayList<>();

    BeanDefinitionReader(BeanManager container, Origin origin, Settings settings) {
        this.origin = origin;
        this.settings = settings;
        this.instances = new BeanInstances(container);
    }

    Definitions read(List<DefiningBean> candidates, Collection<Class<?>> unconstructible) {
        unconstructible.stream()
                .filter(type -> candidates.stream().noneMatch(candidate -> candidate.is(type)))
                .forEach(type -> report(
                        type.getName(),
                        "it is no bean; give it a constructor without parameters, or one with @Inject"));
        candidates.stream()
                .filter(candidate -> candidates.stream().noneMatch(candidate::isReplacedBy))
                .sorted(Comparator.comparing(DefiningBean::place))
                .forEach(candidate -> attempt(candidate.place(), () -> read(candidate)));
        if (!problems.isEmpty()) {
            instances.close();
            throw new InvalidDefinitions(problems);
        }
        var contribution = new Contribution(
                origin,
                List.copyOf(agents),
                List.copyOf(tools),
                List.copyOf(extensions),
                List.copyOf(models),
                List.copyOf(networks));
        return new Definitions(contribution, providers, instances);
    }

    private void read(DefiningBean candidate) {
        Object instance = instances.of(candidate.bean(), candidate.type());
        for (Method method : ToolMethodFinder.of(candidate.type())) {
            String place = candidate.type().getName() + "." + method.getName();
            var tool = new BeanMethodTool(origin, candidate, instance, method, problem -> report(place, problem));
            attempt(place, () -> tools.add(tool.define(instances)));
        }
        if (instance instanceof Agent agent) {
            agents.add(MissingSettingsHook.checked(agent, settings));
        }
        if (instance instanceof AgentProvider provider) {
            agents.addAll(provider.agents(settings));
        }
        if (instance instanceof Network network) {
            networks.add(network);
        }
        if (candidate.isExtension()) {
            // Its tools are found by the class that they were read from.
            boolean asDeclared = candidate.producer().isEmpty() || candidate.hasTools();
            extensions.add(new Extension<>(
                    origin,
                    candidate.name(),
                    candidate.bean().getName() != null,
                    asDeclared ? candidate.type() : instance.getClass(),
                    candidate.priority().orElse(null),
                    instance));
        }
        if (candidate.isModel() && instance instanceof Model model) {
            models.add(new ModelDefinition(origin, candidate.name(), model, model.info(), modelPolicy(candidate)));
        }
        if (instance instanceof ModelProvider provider) {
            providers.put(provider.name(), Set.copyOf(provider.keys()));
            models.addAll(ConfiguredModels.create(provider, origin, settings, instances));
        }
        if (candidate.producer().isPresent()
                && instance instanceof Toolset
                && instance instanceof AutoCloseable toolset) {
            instances.own(toolset);
        }
        if (instance instanceof ToolsetProvider provider) {
            new TreeMap<>(provider.toolsets(settings)).forEach(this::addProvided);
        }
    }

    private void addProvided(String name, Toolset toolset) {
        if (toolset instanceof AutoCloseable closeable) {
            instances.own(closeable);
        }
        extensions.add(new Extension<>(origin, name, false, toolset.getClass(), null, toolset));
    }

    private Map<String, String> modelPolicy(DefiningBean model) {
        var places = new ArrayList<AnnotatedElement>();
        model.producer().ifPresent(producer -> places.add((AnnotatedElement) producer));
        places.addAll(List.of(FaultToleranceFilter.generate(model.type()), model.type()));
        if (places.stream().anyMatch(place -> place.isAnnotationPresent(Fallback.class))) {
            report(
                    model.place(),
                    "remove @Fallback, and name another model in mortise.model." + model.name() + ".fallback");
        }
        return AnnotatedPolicy.of(places, problem -> report(model.place(), problem));
    }

    private void attempt(String place, Runnable reading) {
        try {
            reading.run();
        } catch (RuntimeException | LinkageError | AssertionError e) {
            LOG.log(Level.FINE, e, () -> "Cannot read " + place);
            report(place, describe(e));
        }
    }

    /** The container wraps what a bean throws, often with no message of its own. */
    private static String describe(Throwable failure) {
        if (failure instanceof IllegalArgumentException && failure.getMessage() != null) {
            return failure.getMessage();
        }
        return failure.getCause() == null ? failure.toString() : describe(failure.getCause());
    }

    private void report(String place, String problem) {
        String text = place + " in " + origin + ": " + problem;
        problems.add(new InvalidDefinitions.Problem(origin.id(), text.endsWith(".") ? text : text + "."));
    }
}
