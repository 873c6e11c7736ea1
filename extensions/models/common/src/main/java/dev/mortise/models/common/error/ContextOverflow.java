package dev.mortise.models.common.error;

import java.util.regex.Pattern;

/** Knows the words in which servers say that a request does not fit the model's context. */
final class ContextOverflow {
    private static final String INPUT = "(prompt|inputs?|request|messages?|conversation|history|context|text|sequence)";
    private static final String AMOUNT = "(tokens?|token count|length|size|characters)";
    private static final Pattern WORDING = Pattern.compile(String.join(
            "|",
            "context[ _-]?(length|size|window|limit|overflow)",
            "max(imum)?[ _](allowed )?(context|prompt|model|input|seq(uence)?)[ _](len|tokens|size)",
            INPUT + "( (is|was|are|entity|payload|body|content|" + AMOUNT + ")){0,3}[ _]too[ _](long|large|big)",
            "content'?: string too long|too many (input |prompt |total )?(tokens|text bytes)",
            "(" + INPUT + "|total|payload)\\W{1,2}" + AMOUNT
                    + ".{0,60}(exceed|must be (less|<)|longer than|greater than|over the)",
            INPUT + " (exceeds?|is longer than) (the )?(model'?s? )?(max|limit|\\d)",
            "(number of|total) (input |prompt )?tokens.{0,60}exceed",
            "exceed\\w* .{0,30}(?<!output |completion )(token limit|(input|prompt) (length|limit|tokens))",
            "(?<!output |completion )tokens?[ _]limit[ _](exceeded|reached)",
            "reduce (the length of )?(the|your) " + INPUT,
            "range of input length|inputs. must have less than|max_tokens must be at least 1, got -",
            "(上下文|输入|prompt).{0,12}(超长|过长|超过|超出)|(超过|超出).{0,16}(上下文|最大长度)"));

    /** A limit on tokens a minute is worded much the same. */
    private static final Pattern RATE = Pattern.compile("rate.?limit|per.?min|\\btpm\\b|throttl|quota|wait|later");

    private ContextOverflow() {}

    /** @param words in lower case */
    static boolean isIn(String words, int status) {
        return WORDING.matcher(words).find()
                && !(status == 429 && RATE.matcher(words).find());
    }
}
