package dev.mortise.schedulers.dapr;

import dev.mortise.spi.Plan;
import io.dapr.durabletask.TaskActivity;
import io.dapr.durabletask.TaskActivityFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** One of the node's two activities, as Dapr knows it. */
record DaprActivity(String name, Function<Ids, CompletableFuture<Plan>> work) implements TaskActivityFactory {
    static final String PLAN = "MortisePlan";
    static final String PERFORM = "MortisePerform";

    /** An activity's input. */
    public record Ids(String runId, String step) {}

    @Override
    public String getName() {
        return name;
    }

    /** No cause is given, since only ids may enter the history. */
    @Override
    @SuppressWarnings("UnusedException")
    public TaskActivity create() {
        return context -> {
            try {
                return work.apply(context.getInput(Ids.class)).join();
            } catch (CompletionException e) {
                throw new IllegalStateException("The node cannot do this just now");
            }
        };
    }
}
