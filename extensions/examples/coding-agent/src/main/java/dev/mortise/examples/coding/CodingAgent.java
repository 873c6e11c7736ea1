package dev.mortise.examples.coding;

import dev.mortise.abilities.check.SelfCheck;
import dev.mortise.api.Agent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Plans, reads, edits and tests in a workspace. */
@Singleton
final class CodingAgent {
    @Produces
    Agent agent() {
        return Agent.named("coding-agent")
                .description("Changes code until its tests pass")
                .instruction(
                        "You work on the code in your workspace. Plan, read before you edit, and keep changes small.")
                .addInstruction(
                        "Run the tests, and mend what fails until they pass. Their command, if known: {test_command?}")
                .use("plan", "workspace", "shell", "history")
                .hooks(PassingTestsCheck.class)
                .hooks(SelfCheck.by(PassingTestsCheck::faults).tries(5))
                .hooks(SweBenchInstances.class)
                .maxRounds(100)
                .build();
    }
}
