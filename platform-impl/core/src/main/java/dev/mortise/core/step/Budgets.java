package dev.mortise.core.step;

import dev.mortise.api.Budget;
import dev.mortise.api.Usage;
import dev.mortise.core.machine.Tab;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Holds the budgets of the frames around a step against what those frames had used when it was claimed. */
record Budgets(Work work) {
    boolean limitCost() {
        return work.attempt().tabs().stream()
                .anyMatch(tab -> budgetOf(tab).cost().isPresent());
    }

    /** @throws StepFailed if no more may be spent on models, counting what this attempt has spent */
    void checkModelCall() {
        for (Tab tab : work.attempt().tabs()) {
            Budget budget = budgetOf(tab);
            Usage used = tab.usage().plus(work.memo().generated());
            check(tab, budget.modelCalls().filter(most -> used.modelCalls() >= most), " model calls");
            check(tab, budget.tokens().filter(most -> used.inputTokens() + used.outputTokens() >= most), " tokens");
            check(tab, budget.cost().filter(most -> used.cost().compareTo(most) >= 0), " in cost");
            checkTime(tab, budget);
        }
    }

    /** @throws StepFailed if no more tools may be started */
    void checkToolCall() {
        for (Tab tab : work.attempt().progress().toolCounted()
                ? List.<Tab>of()
                : work.attempt().tabs()) {
            Budget budget = budgetOf(tab);
            check(tab, budget.toolCalls().filter(most -> tab.usage().toolCalls() >= most), " tool calls");
            checkTime(tab, budget);
        }
    }

    private void checkTime(Tab tab, Budget budget) {
        check(
                tab,
                budget.time()
                        .filter(most -> Duration.between(
                                                tab.openedAt(),
                                                work.services().clock().instant())
                                        .compareTo(most)
                                >= 0),
                " in time");
    }

    private static void check(Tab tab, Optional<?> reached, String unit) {
        if (reached.isPresent()) {
            throw StepFailed.atLimit(
                    "budget",
                    (tab.network() ? "Network '" : "Agent '") + tab.name() + "' has used up its budget of "
                            + reached.get() + unit + ".");
        }
    }

    private Budget budgetOf(Tab tab) {
        return (tab.name().equals(work.agent().name()) ? work.agent() : work.definition(tab.name()))
                .agent()
                .budget();
    }
}
