package dev.mortise.abilities.history;

import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;

/** Estimates sizes without a model's tokenizer: four ASCII characters to a token, and one of any other script. */
final class TokenEstimator {
    /** What the remark costs that stands for the end of a shortened result. */
    static final int CUT_MARK = 12;

    private static final int FRAME = 4;
    private static final int MEDIA = 1_000;

    private TokenEstimator() {}

    static long of(ModelRequest request) {
        return request.instructions().stream().mapToLong(TokenEstimator::of).sum()
                + request.tools().stream()
                        .mapToLong(tool -> of(tool.name() + tool.description() + tool.schema()))
                        .sum()
                + request.outputSchema().map(schema -> of(schema.toString())).orElse(0L)
                + request.messages().stream().mapToLong(TokenEstimator::of).sum();
    }

    static long of(Message message) {
        return FRAME
                + message.parts().stream()
                        .mapToLong(part -> part instanceof Part.Media ? MEDIA : of(part.toString()))
                        .sum();
    }

    private static long of(String text) {
        return (text.chars().mapToLong(TokenEstimator::quartersOf).sum() + 3) / 4;
    }

    /** Where the longest piece of the text ends that begins at the index and has no more than so many tokens. */
    static int endOfPiece(String text, int start, long tokens) {
        int end = start;
        for (long quarters = tokens * 4; end < text.length() && quarters > 0; end++) {
            quarters -= quartersOf(text.charAt(end));
        }
        return Texts.boundary(text, end);
    }

    private static long quartersOf(int character) {
        return character < 128 ? 1 : 4;
    }
}
