package dev.mortise.models.compatible;

import java.util.function.Consumer;

/** Gathers a reply's text and passes it on as it comes, but for a {@code <think>} block at its start. */
final class ThinkTagFilter {
    private static final String OPEN = "<think>";
    private static final String CLOSE = "</think>";

    private enum Place {
        START,
        THINKING,
        AFTER_THINKING,
        ANSWER
    }

    private final StringBuilder all = new StringBuilder();
    private final Consumer<String> listener;
    private Place place = Place.START;
    private int scanned;
    private int answerStart;

    ThinkTagFilter(Consumer<String> listener) {
        this.listener = listener;
    }

    void add(String piece) {
        all.append(piece);
        if (place == Place.START) {
            skipSpace();
            String head = all.substring(scanned, Math.min(all.length(), scanned + OPEN.length()));
            if (head.equals(OPEN)) {
                place = Place.THINKING;
            } else if (!OPEN.startsWith(head)) {
                beginAnswer(0);
            }
        }
        if (place == Place.THINKING) {
            int close = all.indexOf(CLOSE, scanned);
            scanned = close < 0 ? Math.max(scanned, all.length() - CLOSE.length()) : close + CLOSE.length();
            place = close < 0 ? Place.THINKING : Place.AFTER_THINKING;
        }
        if (place == Place.AFTER_THINKING) {
            skipSpace();
            if (scanned < all.length()) {
                beginAnswer(scanned);
            }
        }
        if (place == Place.ANSWER) {
            // Half of a surrogate pair waits for its other half.
            passOn(all.length() - (Character.isHighSurrogate(all.charAt(all.length() - 1)) ? 1 : 0));
        }
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** Passes on what was held back, and returns all of the answer. */
    String end() {
        if (place == Place.START && scanned < all.length()) {
            beginAnswer(0);
        } else if (place != Place.ANSWER) {
            beginAnswer(all.length());
        }
        passOn(all.length());
        return all.substring(answerStart);
    }

    /** What came before the answer, tags included. Known after {@link #end()}. */
    String thinking() {
        String before = all.substring(0, answerStart);
        return before.isBlank() ? "" : before;
    }

    private void skipSpace() {
        while (scanned < all.length() && Character.isWhitespace(all.charAt(scanned))) {
            scanned++;
        }
    }

    private void beginAnswer(int start) {
        place = Place.ANSWER;
        answerStart = start;
        scanned = start;
    }

    private void passOn(int end) {
        if (end > scanned) {
            listener.accept(all.substring(scanned, end));
            scanned = end;
        }
    }
}
