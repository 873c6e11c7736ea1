package dev.mortise.http.protocol;

import dev.mortise.api.RunEvent;
import jakarta.json.JsonObject;
import java.util.function.Consumer;

/**
 * Picks what a caller is to read from a run's events: the words of the agent itself as they come, and at the end whatever
 * the output has beyond them. What delegates, members and drafts say is left out.
 */
public final class AnswerTextExtractor implements Consumer<RunEvent> {
    private final boolean live;
    private final TextListener listener;
    private final StringBuilder shown = new StringBuilder();
    private String step = "";

    @FunctionalInterface
    public interface TextListener {
        /** @param begins whether this begins another reply, which may take the place of one that was cut off */
        void onText(String text, boolean begins);
    }

    /** @param live false to show the output alone */
    public AnswerTextExtractor(boolean live, TextListener listener) {
        this.live = live;
        this.listener = listener;
    }

    @Override
    public void accept(RunEvent event) {
        JsonObject data = event.data();
        boolean whole = event.type().equals("model.completed");
        if (live
                && (whole || event.type().equals("text.delta"))
                && !data.getString("step").contains("/")) {
            if (!data.getString("step").equals(step)) {
                step = data.getString("step");
                shown.setLength(0);
            }
            show(data.getString("text"), whole ? 0 : data.getInt("offset"));
        }
    }

    public void finish(String answer) {
        if (!answer.startsWith(shown.toString())) {
            shown.setLength(0);
        }
        show(answer, 0);
    }

    /** A call that is tried again often says the same, and that is not shown twice. A piece after a gap waits for the whole. */
    private void show(String text, int offset) {
        if (offset > shown.length()) {
            return;
        }
        int known = Math.min(text.length(), shown.length() - offset);
        if (!text.startsWith(shown.substring(offset, offset + known))) {
            String anew = shown.substring(0, offset) + text;
            shown.setLength(0);
            show(anew, 0);
        } else if (known < text.length()) {
            listener.onText(text.substring(known), shown.isEmpty());
            shown.append(text, known, text.length());
        }
    }
}
