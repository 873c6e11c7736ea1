package dev.mortise.core.step.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.state.StateValues;
import java.util.Map;
import java.util.Set;

class InstructionTemplateFuzz {
    private static final String MARK = "\uE000";

    @FuzzTest(maxDuration = "1m")
    void aValueLandsWhereAnyOtherWouldAndIsNeverReadAsATemplate(FuzzedDataProvider data) {
        String value = data.consumeString(20);
        String template = data.consumeRemainingAsString().replace(MARK, "");
        try {
            String marked = fill(template, MARK);
            assertThat(fill(template, value)).isEqualTo(marked.replace(MARK, value));
        } catch (Failure missing) {
            assertThat(missing).hasMessageStartingWith("The instruction needs");
        }
    }

    private static String fill(String template, String value) {
        return InstructionTemplate.fill(
                template, new StateValues(Map.of("a", Jsons.text(value)), Set.of(), Set.of()), User.of("user"));
    }
}
