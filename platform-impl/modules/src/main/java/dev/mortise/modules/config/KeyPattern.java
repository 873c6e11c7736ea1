package dev.mortise.modules.config;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Configuration keys as a manifest names them: {@code *} stands for one name, and a final dot for all below. */
public record KeyPattern(String text) {
    private static final String ANY_NAME = "*";

    /** The environment variable that overrides a key. */
    public static String variable(String key) {
        return key.replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
    }

    /** @param key a key or an environment variable, in which a name can hold any punctuation */
    public boolean matches(String key) {
        boolean isVariable = key.startsWith("MORTISE_");
        if (!text.contains(ANY_NAME)) {
            String spelt = isVariable ? variable(text) : text;
            return isOpen() ? key.startsWith(spelt) : key.equals(spelt);
        }
        return key.matches(Stream.of(text.split("\\*", -1))
                .map(part -> Pattern.quote(isVariable ? variable(part) : part))
                .collect(Collectors.joining(isVariable ? ".+" : "[^.]+", "", isOpen() ? ".+" : "")));
    }

    /** The key of this pattern that comes nearest to a wrong one, whose names it takes. */
    public String nearestTo(String key) {
        List<String> given = List.of(key.split("\\.", -1));
        String[] parts = text.split("\\.", -1);
        for (int i = 0; i < Math.min(parts.length, given.size()); i++) {
            if (parts[i].equals(ANY_NAME)) {
                parts[i] = given.get(i);
            } else if (parts[i].isEmpty()) {
                parts[i] = String.join(".", given.subList(i, given.size()));
            }
        }
        return String.join(".", parts);
    }

    private boolean isOpen() {
        return text.endsWith(".");
    }
}
