package dev.mortise.core.machine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.json.Jsons;
import jakarta.json.JsonArray;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListEditTest {
    static JsonArray list(String letters) {
        return Jsons.array(letters.chars().mapToObj(letter -> Jsons.text(Character.toString(letter))));
    }

    @ParameterizedTest
    @CsvSource({
        "aab,aAb,aab,aAb",
        "ab,abc,abd,abdc",
        "abc,aBc,Abc,ABc",
        "ab,b,abd,bd",
        "a,ab,ab,ab",
        "a,b,c,cb",
        "'',a,b,ba"
    })
    void anEditKeepsWhatOthersDidToOtherItems(String before, String after, String current, String merged) {
        assertThat(new ListEdit(list(before), list(after)).applyTo(list(current)))
                .isEqualTo(list(merged));
    }
}
