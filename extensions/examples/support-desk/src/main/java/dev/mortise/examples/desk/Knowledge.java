package dev.mortise.examples.desk;

import dev.mortise.abilities.search.Ranking;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.StepContext;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Adds the three articles that fit the question best. A search is kept for five minutes. */
@Singleton
final class Knowledge implements RequestProcessor {
    private static final Duration LIFETIME = Duration.ofMinutes(5);
    private static final int MAX_SEARCHES = 1000;

    private final Map<String, Search> cache = new ConcurrentHashMap<>();
    private final Shop shop;

    private record Search(List<String> articles, Instant expiry) {}

    @Inject
    Knowledge(Shop shop) {
        this.shop = shop;
    }

    @Override
    public ModelRequest process(ModelRequest request, StepContext context) {
        String question = context.input().text().replaceFirst("(?s)(?<=^.{1000}).*", "");
        cache.values().removeIf(search -> search.expiry().isBefore(context.now()));
        Search cached = cache.get(question);
        List<String> articles = cached == null ? search(question) : cached.articles();
        if (cached == null && cache.size() < MAX_SEARCHES) {
            cache.put(question, new Search(articles, context.now().plus(LIFETIME)));
        }
        context.note("knowledge", Map.of("articles", articles.size(), "cached", cached != null));
        ModelRequest.Builder informed = request.toBuilder();
        articles.forEach(article -> informed.addInstruction("From the help pages: " + article));
        return informed.build();
    }

    private List<String> search(String question) {
        return Ranking.matches(question, shop.articles(), article -> article).stream()
                .limit(3)
                .toList();
    }
}
