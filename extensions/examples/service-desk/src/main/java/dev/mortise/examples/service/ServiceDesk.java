package dev.mortise.examples.service;

import dev.mortise.api.Agent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;

/** The agent that employees talk to, and the two that only it can ask. */
@ApplicationScoped
public class ServiceDesk {
    @Produces
    Agent front() {
        return Agent.named("service-desk")
                .description("Helps employees with IT and HR")
                .instruction(
                        "You help an employee who works in {claim:office}. Hand each request to the right desk, with its placeholders as they are.")
                .delegates("it-desk", "hr-desk")
                .use("redact")
                .setting("redact.pattern.badge", "B-[0-9]{6}")
                .setting("redact.reveal-to", "open_ticket")
                .needs("mortise.tool.read_hr_record.private")
                .build();
    }

    @Produces
    Agent it() {
        return Agent.named("it-desk")
                .description("Orders equipment, and opens tickets for what is broken")
                .tools(ItTools.class)
                .hooks(ManagersApproval.class)
                .use("memory")
                .makePrivate()
                .build();
    }

    @Produces
    Agent hr() {
        return Agent.named("hr-desk")
                .description("Answers questions about leave and contracts")
                .instruction("Say only what was asked. Never quote the record.")
                .tools(HrTools.class)
                .use("memory")
                .setting("memory.scope", "agent")
                .makePrivate()
                .build();
    }
}
