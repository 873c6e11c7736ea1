package dev.mortise.abilities.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.search.Ranking;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankingTest {
    private static final List<RememberedFact> FACTS = Stream.of(
                    "Likes long walks",
                    "Likes running in the mornings",
                    "Likes the Café Zürich",
                    "用户在上海工作",
                    "用户喜欢去海上钓鱼",
                    "用户对花生过敏",
                    "用户养了一只猫",
                    "用户的手机是iPhone 15")
            .map(text -> RememberedFact.of(text, Instant.EPOCH))
            .toList();

    @ParameterizedTest
    @CsvSource({
        "When does she run?, Likes running in the mornings",
        "likes a MORNING, Likes running in the mornings",
        "cafe zurich, Likes the Café Zürich",
        "上海, 用户在上海工作",
        "海上, 用户喜欢去海上钓鱼",
        "我对什么过敏？, 用户对花生过敏",
        "我的猫叫什么, 用户养了一只猫",
        "ｉＰｈｏｎｅ, 用户的手机是iPhone 15"
    })
    void theBestMatchComesFirst(String query, String best) {
        assertThat(Ranking.matches(query, FACTS, RememberedFact::text).get(0).text())
                .isEqualTo(best);
    }

    @ParameterizedTest
    @ValueSource(strings = {"what is in the", "是我的", "skiing", "*:* AND (", ""})
    void commonWordsAndSymbolsMatchNothing(String query) {
        assertThat(Ranking.matches(query, FACTS, RememberedFact::text)).isEmpty();
    }
}
