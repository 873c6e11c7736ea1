package dev.mortise.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RangesTest {
    @Test
    void anAmountThatMeansNothingIsRefusedWhereItIsGiven() {
        assertThatThrownBy(() -> Budget.NONE.withTokens(-1)).hasMessage("A budget's tokens must be at least 0, not -1");
        assertThatThrownBy(() -> ModelOptions.DEFAULTS.withMaxOutputTokens(0)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> Question.approval("pay").expiring(Duration.ofSeconds(-1), false))
                .hasMessageContaining("'pay'");
        assertThatThrownBy(() -> Agent.named("clerk").maxRounds(0)).hasMessageContaining("maxRounds of agent 'clerk'");
    }

    @Test
    void aBudgetMayAllowNoToolCall() {
        assertThat(Budget.NONE.withToolCalls(0).toolCalls()).contains(0);
    }
}
