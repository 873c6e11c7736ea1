package dev.mortise.tools.workspace;

import java.util.Iterator;
import java.util.StringJoiner;

/** Collects lines for a model, up to what one result should take of its context. */
final class LimitedLines {
    private static final int MAX_CHARACTERS = 32_000;

    private final StringJoiner text = new StringJoiner("\n");
    private final int longest;
    private int room;

    LimitedLines(int most, int longest) {
        this.room = most;
        this.longest = longest;
    }

    /** The lines of a file, without a byte order mark or line ends. */
    static Iterator<String> in(String content) {
        return content.replaceFirst("^\uFEFF", "").lines().iterator();
    }

    boolean isFull() {
        return room == 0 || text.length() >= MAX_CHARACTERS;
    }

    void add(String label, String line) {
        room--;
        text.add(label
                + (line.codePointCount(0, line.length()) <= longest
                        ? line
                        : line.substring(0, line.offsetByCodePoints(0, longest)) + " [the line is cut]"));
    }

    LimitedLines remark(String remark) {
        text.add("[" + remark + "]");
        return this;
    }

    String orElse(String nothing) {
        return text.setEmptyValue(nothing).toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
