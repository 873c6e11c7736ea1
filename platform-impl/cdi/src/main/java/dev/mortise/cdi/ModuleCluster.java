package dev.mortise.cdi;

import dev.mortise.api.Settings;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.dispatch.local.LocalDispatcher;
import dev.mortise.core.dispatch.workflow.Cluster;
import dev.mortise.modules.Modules;
import dev.mortise.spi.DistributedScheduler;
import dev.mortise.spi.Node;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/** Finds a node's distributed scheduler, and the versions that its runs need, among the modules. */
record ModuleCluster(String schedulerName, Modules modules, Settings settings) implements Cluster {
    /** Empty for the embedded scheduler. */
    static Optional<String> schedulerIn(Settings settings) {
        return settings.get("mortise.scheduler")
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> !name.equals(LocalDispatcher.NAME));
    }

    @Override
    public DistributedScheduler startScheduler(Node node) {
        DistributedScheduler found = modules.get().contributions().stream()
                .flatMap(contribution -> contribution.extensions().stream())
                .filter(bean -> bean.name().equals(schedulerName))
                .flatMap(bean -> bean.as(DistributedScheduler.class).stream())
                .map(Entered::new)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("mortise.scheduler is '" + schedulerName
                        + "', which no active module provides. The distribution has embedded, temporal and dapr."));
        found.start(settings, node);
        return found;
    }

    @Override
    public void fetch(List<String> originIds) {
        modules.fetch(originIds);
    }

    /** Calls the scheduler through its module's boundary. */
    private record Entered(Extension<DistributedScheduler> bean) implements DistributedScheduler {
        @Override
        public void start(Settings settings, Node node) {
            run(() -> bean.instance().start(settings, node));
        }

        @Override
        public void wake(String runId) {
            run(() -> bean.instance().wake(runId));
        }

        @Override
        public Optional<String> problem() {
            return call(bean.instance()::problem);
        }

        @Override
        public void drain() {
            run(bean.instance()::drain);
        }

        @Override
        public void stop() {
            run(bean.instance()::stop);
        }

        private void run(Runnable code) {
            call(Executors.callable(code, true));
        }

        private <T> T call(Callable<T> code) {
            try {
                return bean.origin().boundary().enter(code);
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
