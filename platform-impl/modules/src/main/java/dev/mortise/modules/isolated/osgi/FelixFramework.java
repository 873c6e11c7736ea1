package dev.mortise.modules.isolated.osgi;

import dev.mortise.modules.isolated.cdi.ModuleContextLoader;
import dev.mortise.modules.isolated.classes.ProvidedPackages;
import dev.mortise.modules.port.BundleFramework;
import dev.mortise.modules.port.FrameworkOptions;
import dev.mortise.modules.port.InstalledBundle;
import dev.mortise.modules.port.UnusableModule;
import jakarta.enterprise.inject.spi.CDI;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/** The framework that resolves modules and loads their classes. */
public final class FelixFramework implements BundleFramework {
    private static final Logger LOG = Logger.getLogger(FelixFramework.class.getName());
    private static final long STOP_MILLIS = 5_000;

    /** Many libraries require these. ServiceLoader needs no mediator here, since the context loader is the module's. */
    private static final String SERVICE_LOADER = Stream.of("processor", "registrar")
            .map(role -> "osgi.extender;osgi.extender=osgi.serviceloader." + role + ";version:Version=1.0")
            .collect(Collectors.joining(","));

    private final FrameworkOptions options;
    private final Felix felix;
    private final AllowedProvidersHook allowedProviders = new AllowedProvidersHook();
    private final Map<Bundle, FelixBundle> installedBundles = new ConcurrentHashMap<>();
    private final Set<Bundle> uninstalled = new HashSet<>();
    private long installs;

    public FelixFramework(FrameworkOptions options) throws BundleException, IOException {
        this.options = options;
        CDI.setCDIProvider(ModuleContextLoader::currentContainer);
        felix = new Felix(new HashMap<>(Map.of(
                Constants.FRAMEWORK_STORAGE,
                options.cache().toString(),
                Constants.FRAMEWORK_BUNDLE_PARENT,
                Constants.FRAMEWORK_BUNDLE_PARENT_FRAMEWORK,
                Constants.FRAMEWORK_BOOTDELEGATION,
                ProvidedPackages.bootDelegation(),
                Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                ProvidedPackages.exports(options) + "," + JacksonAnnotationsHook.EXPORT,
                Constants.FRAMEWORK_SYSTEMCAPABILITIES_EXTRA,
                SERVICE_LOADER,
                Constants.FRAMEWORK_BSNVERSION,
                Constants.FRAMEWORK_BSNVERSION_MULTIPLE,
                "felix.bootdelegation.implicit",
                "false",
                // The resolver's own threads would pin class loaders.
                "felix.resolver.parallelism",
                "1",
                "felix.service.urlhandlers",
                "false",
                "felix.log.level",
                "0")));
        felix.start();
        felix.getBundleContext().registerService(ResolverHookFactory.class, triggers -> allowedProviders, null);
        felix.getBundleContext().registerService(WeavingHook.class, new JacksonAnnotationsHook(), null);
    }

    @Override
    public InstalledBundle install(Path jar) {
        try (InputStream content = Files.newInputStream(jar)) {
            Bundle bundle = felix.getBundleContext().installBundle("module-" + ++installs, content);
            var installed = new FelixBundle(bundle, this, options);
            installedBundles.put(bundle, installed);
            return installed;
        } catch (BundleException e) {
            throw new UnusableModule("Its manifest is wrong: "
                    + (e.getCause() instanceof Exception cause ? cause.getMessage() : e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Map<InstalledBundle, List<String>> resolve(Map<InstalledBundle, Set<InstalledBundle>> allowed) {
        Map<Bundle, Set<Bundle>> bundles = new HashMap<>();
        allowed.forEach((installed, providers) -> bundles.put(
                bundle(installed),
                providers.stream().map(FelixFramework::bundle).collect(Collectors.toSet())));
        allowedProviders.limitTo(bundles);
        try {
            wiring().resolveBundles(bundles.keySet());
            Map<InstalledBundle, List<String>> unresolved = new HashMap<>();
            for (InstalledBundle installed : allowed.keySet()) {
                Bundle bundle = bundle(installed);
                if (bundle.getState() == Bundle.INSTALLED) {
                    var available = Stream.concat(Stream.of(felix), bundles.getOrDefault(bundle, Set.of()).stream());
                    unresolved.put(
                            installed,
                            UnmetRequirements.of(
                                    bundle,
                                    available
                                            .map(each -> each.adapt(BundleRevision.class))
                                            .toList()));
                }
            }
            return unresolved;
        } finally {
            allowedProviders.limitTo(Map.of());
        }
    }

    @Override
    public void close() {
        try {
            felix.stop();
            felix.waitForStop(STOP_MILLIS);
        } catch (BundleException e) {
            LOG.log(Level.WARNING, "The module framework did not stop cleanly", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    Optional<InstalledBundle> find(Bundle bundle) {
        return Optional.ofNullable(installedBundles.get(bundle));
    }

    void uninstall(Bundle bundle) {
        installedBundles.remove(bundle);
        try {
            bundle.uninstall();
        } catch (BundleException | IllegalStateException e) {
            LOG.log(Level.FINE, "The framework stopped before a module was uninstalled", e);
            return;
        }
        synchronized (uninstalled) {
            uninstalled.add(bundle);
            // A refresh also stops every bundle that is wired to its targets, so those must have gone first.
            List<Bundle> unused = uninstalled.stream()
                    .filter(each -> uninstalled.containsAll(wiring().getDependencyClosure(List.of(each))))
                    .toList();
            if (!unused.isEmpty()) {
                unused.forEach(uninstalled::remove);
                wiring().refreshBundles(unused);
            }
        }
    }

    private FrameworkWiring wiring() {
        return felix.adapt(FrameworkWiring.class);
    }

    private static Bundle bundle(InstalledBundle installed) {
        return ((FelixBundle) installed).bundle();
    }
}
