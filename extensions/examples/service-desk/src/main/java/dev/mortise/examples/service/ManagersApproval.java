package dev.mortise.examples.service;

import dev.mortise.api.Approval;
import dev.mortise.api.Approvers;
import dev.mortise.api.Hook;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Verdict;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;

/** Has the employee's own manager approve each order, and a director if the manager is away. */
@ApplicationScoped
public class ManagersApproval implements Hook {

    @Override
    public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
        if (!call.name().equals("order_equipment")) {
            return Verdict.proceed(call);
        }
        Approvers directors = Approvers.roles("director");
        Approvers manager =
                context.user().claim("manager").map(Approvers::persons).orElse(directors);
        Approval terms = Approval.by(manager)
                .showing("Office", context.user().claim("office").orElse("unknown"))
                .remindingEvery(Duration.ofDays(1))
                .escalatingAfter(Duration.ofDays(3), directors)
                .deniedAfter(Duration.ofDays(7));
        return Verdict.approval(call, "Order this?", terms);
    }
}
