package dev.mortise.models.common.repair;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.repair.rules.RejectedRequest;
import dev.mortise.models.common.repair.rules.Repair;
import dev.mortise.models.common.repair.rules.RepairRules;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;

/** The repairs that one model has needed since the server started. What is forgotten costs one more refusal. */
public final class LearnedRepairs {
    private static final Logger LOG = Logger.getLogger(RepairingCaller.class.getName());
    private static final int MAX_REPAIRS = 128;
    private static final int MAX_SESSIONS = 10_000;

    private final String model;
    private final LruMap<List<String>, List<Repair>> bySession = new LruMap<>(MAX_SESSIONS);
    private final LruMap<String, Boolean> logged = new LruMap<>(MAX_REPAIRS);
    private final LruMap<String, Boolean> acceptedForms = new LruMap<>(MAX_REPAIRS);
    private final List<Repair> alwaysApplied;
    private volatile List<Repair> learned = List.of();

    LearnedRepairs(String model, List<Repair> alwaysApplied) {
        this.model = model;
        this.alwaysApplied = alwaysApplied;
    }

    String model() {
        return model;
    }

    List<Repair> repairsFor(StepContext context) {
        List<Repair> repairs = new ArrayList<>(alwaysApplied);
        repairs.addAll(learned);
        if (!bySession.isEmpty()) {
            bySession.get(sessionOf(context)).ifPresent(repairs::addAll);
        }
        return repairs;
    }

    synchronized void learn(Repair repair, RejectedRequest cause, StepContext context) {
        switch (repair.scope()) {
            case MODEL -> learned = with(learned, repair);
            case SESSION ->
                bySession.put(
                        sessionOf(context),
                        with(bySession.get(sessionOf(context)).orElse(List.of()), repair));
            case CALL -> {}
        }
        if (logged.get(repair.description()).isEmpty()) {
            logged.put(repair.description(), true);
            String when = repair.scope() == Repair.Scope.MODEL ? "From now on" : "Whenever that happens,";
            LOG.warning(() -> cause.rejection().failure().getMessage().replaceFirst("\\.?$", ". ") + when
                    + " it is asked " + repair.description() + ".");
        }
    }

    /** Notes the kinds of file in a request that succeeded. */
    void accepted(ModelRequest request) {
        RepairRules.fileFormsIn(request).forEach(form -> acceptedForms.put(form, true));
    }

    public boolean hasAccepted(String form) {
        return acceptedForms.get(form).isPresent();
    }

    /** Each user has their own session ids. */
    private static List<String> sessionOf(StepContext context) {
        return List.of(context.user().id(), context.sessionId());
    }

    private static List<Repair> with(List<Repair> repairs, Repair repair) {
        if (repairs.stream().anyMatch(known -> known.key().equals(repair.key()))) {
            return repairs;
        }
        List<Repair> more = new ArrayList<>(repairs.subList(repairs.size() < MAX_REPAIRS ? 0 : 1, repairs.size()));
        more.add(repair);
        return List.copyOf(more);
    }
}
