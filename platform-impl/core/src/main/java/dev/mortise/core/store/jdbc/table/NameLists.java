package dev.mortise.core.store.jdbc.table;

import java.util.Collection;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a list of names in one column of text, such that SQL can look for a whole one. */
final class NameLists {
    /** What would end a name early, what PostgreSQL refuses in text, and what has no UTF-8. */
    private static final Pattern UNSAFE = Pattern.compile("[\\x00\\x01\\n\\p{Cs}]");

    private NameLists() {}

    static String join(Collection<String> names) {
        return names.isEmpty()
                ? ""
                : names.stream().map(NameLists::escape).collect(Collectors.joining("\n", "\n", "\n"));
    }

    /** A condition that the column holds the one name that is bound, as {@link #join} gives it. Unlike LIKE, it minds case. */
    static String holds(String column) {
        return "replace(" + column + ", ?, '') <> " + column;
    }

    private static String escape(String name) {
        return UNSAFE.matcher(name)
                .replaceAll(
                        match -> "\1" + HexFormat.of().toHexDigits(match.group().charAt(0)));
    }
}
