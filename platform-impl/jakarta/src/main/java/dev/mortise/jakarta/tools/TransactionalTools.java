package dev.mortise.jakarta.tools;

import dev.mortise.api.Settings;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.discovery.ToolBodies;
import dev.mortise.discovery.ToolMethod;
import dev.mortise.discovery.ToolMethodFinder;
import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.data.ServerResources;
import dev.mortise.jakarta.server.DeploymentProblem;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.WithAnnotations;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches one container start, and then gives each tool that runs in a transaction a body that writes receipts. */
public class TransactionalTools implements Extension {
    /** Below {@code mortise.tool.NAME.}. */
    public static final String DATA_SOURCE_KEY = "data-source";

    private static final Logger LOG = Logger.getLogger(TransactionalTools.class.getName());
    private static final String NO_RECEIPTS = "none";

    /** By the bean's class, and then by the method's signature. */
    private final Map<Class<?>, Map<String, TxType>> attributes = new ConcurrentHashMap<>();

    private final Map<Class<?>, Set<DataSourceReference>> references = new ConcurrentHashMap<>();

    void addInterceptor(@Observes BeforeBeanDiscovery discovery) {
        discovery.addAnnotatedType(ReceiptInterceptor.class, ReceiptInterceptor.class.getName());
    }

    /** Comes late, to see what other extensions have added. */
    <T> void bind(
            @Observes
                    @Priority(Interceptor.Priority.PLATFORM_AFTER)
                    @WithAnnotations({Transactional.class, Stereotype.class, InterceptorBinding.class})
                    ProcessAnnotatedType<T> event) {
        AnnotatedType<T> type = event.getAnnotatedType();
        if (TransactionAttributes.among(type.getAnnotations()).isEmpty()
                && type.getMethods().stream()
                        .allMatch(method -> TransactionAttributes.among(method.getAnnotations())
                                .isEmpty())) {
            return;
        }
        Map<String, TxType> ofTools = new HashMap<>();
        for (Method tool : ToolMethodFinder.of(type.getJavaClass())) {
            Method implementation = ToolMethodFinder.implementation(type.getJavaClass(), tool);
            type.getMethods().stream()
                    .filter(method -> method.getJavaMember().equals(implementation))
                    .flatMap(method -> TransactionAttributes.of(method, type).stream())
                    .forEach(attribute -> ofTools.put(ToolMethodFinder.signature(tool), attribute.value()));
        }
        if (!ofTools.isEmpty()) {
            attributes.put(type.getJavaClass(), ofTools);
            event.configureAnnotatedType()
                    .filterMethods(method -> begins(ofTools.get(ToolMethodFinder.signature(method.getJavaMember()))))
                    .forEach(method -> method.add(new WritesReceipt.Literal()));
        }
    }

    void collect(@Observes ProcessManagedBean<?> event) {
        Set<DataSourceReference> found = DataSourceReference.in(event.getAnnotatedBeanClass());
        if (!found.isEmpty()) {
            references.put(event.getBean().getBeanClass(), found);
        }
    }

    /** The databases that any bean of the container injects. */
    public Set<Database> databases(DataSourceReference.Resolver resolver) {
        return resolve(references.values().stream().flatMap(Set::stream), resolver);
    }

    /** @param imported the databases of the modules whose beans this container can inject */
    public ToolBodies bodies(
            ServerResources server, Settings settings, DataSourceReference.Resolver resolver, Set<Database> imported) {
        return (tool, plain) -> {
            try {
                return runsInTransaction(tool)
                        ? databaseOf(tool, settings.under("mortise.tool." + tool.name()), resolver, imported)
                                .<ToolDefinition.Body>map(
                                        database -> new ReceiptWritingBody(tool, plain, database, server))
                                .orElse(plain)
                        : plain;
            } catch (DeploymentProblem e) {
                throw new IllegalArgumentException(e.getMessage(), e);
            }
        };
    }

    private boolean runsInTransaction(ToolMethod tool) {
        TxType attribute =
                attributes.getOrDefault(tool.beanClass(), Map.of()).get(ToolMethodFinder.signature(tool.method()));
        if (attribute == TxType.MANDATORY) {
            throw new IllegalArgumentException(
                    "a tool is called with no transaction, so MANDATORY would always fail; use REQUIRED");
        }
        if (begins(attribute) && Modifier.isStatic(tool.method().getModifiers())) {
            throw new IllegalArgumentException("@Transactional does nothing on a static method; remove 'static'");
        }
        if (tool.isProduced() && (begins(attribute) || tool.method().isAnnotationPresent(Transactional.class))) {
            LOG.warning(
                    () -> "The tool '" + tool.name()
                            + "' belongs to an object that a producer makes, which the container does not"
                            + " intercept. Give its class a scope instead, so that it runs in a transaction and takes effect exactly once.");
            return false;
        }
        return begins(attribute);
    }

    /** The one that the configuration names; or else the only one of the tool's bean, or of all beans. */
    private Optional<Database> databaseOf(
            ToolMethod tool, Settings keys, DataSourceReference.Resolver resolver, Set<Database> imported) {
        Optional<String> named = keys.get(DATA_SOURCE_KEY);
        if (named.isPresent()) {
            return named.filter(name -> !name.equalsIgnoreCase(NO_RECEIPTS))
                    .flatMap(name -> resolver.resolve(new DataSourceReference(false, name, false)));
        }
        Set<Database> candidates = resolve(references.getOrDefault(tool.beanClass(), Set.of()).stream(), resolver);
        if (candidates.isEmpty()) {
            candidates.addAll(databases(resolver));
            candidates.addAll(imported);
        }
        if (candidates.size() > 1) {
            throw new IllegalArgumentException("its transaction may work in "
                    + candidates.stream().map(Database::toString).sorted().collect(Collectors.joining(" or "))
                    + ", and its receipts must go to one. Inject just that one into its bean, or set "
                    + keys.fullKey(DATA_SOURCE_KEY) + " to its name");
        }
        return candidates.stream().findFirst();
    }

    private static Set<Database> resolve(
            Stream<DataSourceReference> references, DataSourceReference.Resolver resolver) {
        return references
                .distinct()
                .flatMap(reference -> resolver.resolve(reference).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean begins(@Nullable TxType attribute) {
        return attribute == TxType.REQUIRED || attribute == TxType.REQUIRES_NEW;
    }
}
