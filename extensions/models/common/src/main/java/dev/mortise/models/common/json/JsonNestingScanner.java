package dev.mortise.models.common.json;

/** Follows JSON text piece by piece, to tell without parsing it again whether it has come to its end. */
public final class JsonNestingScanner {
    private int depth;
    private int deepest;
    private boolean begun;
    private boolean inString;
    private boolean escaped;

    public JsonNestingScanner scan(String piece) {
        for (int i = 0; i < piece.length(); i++) {
            char c = piece.charAt(i);
            if (inString) {
                inString = escaped || c != '"';
                escaped = !escaped && c == '\\';
            } else if (c == '"') {
                begun = true;
                inString = true;
            } else if (c == '{' || c == '[') {
                begun = true;
                deepest = Math.max(deepest, ++depth);
            } else if (c == '}' || c == ']') {
                depth--;
            }
        }
        return this;
    }

    /** Whether something was opened, and all of it has been closed. */
    public boolean isClosed() {
        return begun && depth <= 0 && !inString;
    }

    int deepest() {
        return deepest;
    }
}
