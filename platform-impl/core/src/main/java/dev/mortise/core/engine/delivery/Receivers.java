package dev.mortise.core.engine.delivery;

import dev.mortise.api.EventReceiver;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Settings;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.Spelling;
import dev.mortise.core.engine.events.RunEventMapper;
import dev.mortise.core.service.data.CurrentRun;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.CommitEffect;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is to be given which events: the webhooks of the configuration, and the active modules' beans. */
public final class Receivers {
    private static final Logger LOG = Logger.getLogger(Receivers.class.getName());

    private final Supplier<Catalog> catalog;
    private final List<Receiver> webhooks;
    private volatile Known known = new Known(null, List.of());

    /** @param name begins with {@code webhook:} or {@code bean:} */
    record Receiver(String name, Set<String> events, Target target) {}

    /** Takes one event. */
    interface Target {
        void receive(RunEvent event, Run run) throws Exception;
    }

    private record Known(@Nullable Catalog of, List<Receiver> receivers) {}

    /**
     * @param served leaves out of an event what only admins may see
     * @throws IllegalArgumentException that names a setting whose value is wrong
     */
    public Receivers(
            Supplier<Catalog> catalog, Settings settings, UnaryOperator<RunEvent> served, InstantSource clock) {
        this.catalog = catalog;
        Settings blocks = settings.under("mortise.webhook");
        webhooks = blocks.keys().stream()
                .map(key -> key.replaceFirst("\\..*", ""))
                .distinct()
                .map(name -> {
                    Settings block = blocks.under(name);
                    var webhook = new OutgoingWebhook(block, clock);
                    block.require("events");
                    return new Receiver(
                            "webhook:" + name,
                            checked(block.fullKey("events"), block.list("events")),
                            (event, run) -> webhook.send(served.apply(event), run));
                })
                .toList();
    }

    /** The commit with a delivery for each of its events and each receiver that wants it. */
    public Commit addTo(Commit commit) {
        List<Receiver> receivers = all();
        if (receivers.isEmpty()) {
            return commit;
        }
        List<CommitEffect> deliveries = new ArrayList<>();
        for (RunEvent event : RunEventMapper.of(commit.runId(), commit.newEntries())) {
            receivers.stream()
                    .filter(receiver -> receiver.events().contains(event.type()))
                    .forEach(receiver -> deliveries.add(
                            new CommitEffect.Deliver(receiver.name(), event.seq(), event.type(), event.time())));
        }
        return commit.with(deliveries);
    }

    List<Receiver> all() {
        Catalog now = catalog.get();
        Known last = known;
        if (!now.equals(last.of())) {
            last = new Known(
                    now,
                    Stream.concat(
                                    webhooks.stream(),
                                    now.beans(EventReceiver.class).stream().flatMap(Receivers::ofBean))
                            .toList());
            known = last;
        }
        return last.receivers();
    }

    /** The module's name is part of the receiver's, since two modules may have beans of one name. */
    private static Stream<Receiver> ofBean(Extension<EventReceiver> bean) {
        String name = "bean:" + bean.origin().name() + "/" + bean.name();
        Boundary boundary = bean.origin().boundary();
        try {
            return Stream.of(new Receiver(
                    name,
                    checked(name, boundary.enter(bean.instance()::events)),
                    (event, run) -> boundary.enter(new CurrentRun(run.id(), run.tenant()).around(() -> {
                        bean.instance().receive(event, run);
                        return true;
                    }))));
        } catch (Exception e) {
            LOG.log(Level.SEVERE, e, () -> "The receiver " + name + " is given no events: " + e.getMessage());
            return Stream.empty();
        }
    }

    private static Set<String> checked(String whose, Collection<String> types) {
        for (String type : types) {
            if (!type.equals("*") && !RunEventMapper.TYPES.contains(type)) {
                throw new IllegalArgumentException(whose + " lists '" + type + "', which is no type of stored event."
                        + Spelling.hint(type, RunEventMapper.TYPES));
            }
        }
        return types.contains("*") ? RunEventMapper.TYPES : Set.copyOf(types);
    }
}
