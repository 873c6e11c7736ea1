package dev.mortise.mcp.tools;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names in which {@code *} stands for any text. */
public record NameGlobs(List<String> patterns) {
    boolean match(String name) {
        return patterns.stream()
                .map(glob ->
                        Stream.of(glob.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")))
                .anyMatch(regex -> Pattern.compile(regex, Pattern.DOTALL | Pattern.CASE_INSENSITIVE)
                        .matcher(name)
                        .matches());
    }
}
