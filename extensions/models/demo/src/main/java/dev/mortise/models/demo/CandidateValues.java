package dev.mortise.models.demo;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values that a message offers a tool. Each is handed out once. */
final class CandidateValues {
    private static final Pattern QUOTED = Pattern.compile("(?:[\"“「]|(?<!\\w)')([^\"”」]+?)(?:[\"”」]|'(?!\\w))");
    private static final Pattern NUMBER = Pattern.compile("(?<![A-Za-z\\d.-])-?\\d+(?:\\.\\d+)?");
    private static final Pattern CODE =
            Pattern.compile("(?:[\\w.+-]+@[\\w.-]*\\w)|(?:[A-Za-z-]*+\\d(?:[\\w:.-]*\\w)?)");
    private static final Pattern NAME =
            Pattern.compile("(?<!^|[.!?] |\\p{IsLatin})\\p{Lu}[\\p{IsLatin}-]*(?: \\p{Lu}[\\p{IsLatin}-]*)*");
    private static final Pattern PHRASE = Pattern.compile("\\p{L}+(?:[ -]\\p{L}+)*");

    private final Deque<String> numbers;
    private final Deque<String> quoted;
    private final Deque<String> codes;
    private final Deque<String> names;
    private final Deque<String> phrases;

    /** @param subject the words that speak of the tool, and so are no values */
    CandidateValues(String input, Set<String> subject) {
        String unquoted = QUOTED.matcher(input.strip()).replaceAll(",");
        String rest = Keywords.without(subject, unquoted);
        numbers = all(NUMBER, unquoted);
        quoted = all(QUOTED, input);
        codes = all(CODE, rest);
        names = all(NAME, CODE.matcher(rest).replaceAll(","));
        phrases = all(PHRASE, CODE.matcher(rest).replaceAll(","));
    }

    Optional<BigDecimal> nextNumber() {
        Optional<String> number = Optional.ofNullable(numbers.poll());
        number.ifPresent(codes::remove);
        return number.map(BigDecimal::new);
    }

    /** Takes out a value that the message has given to an argument by name. */
    void withhold(String value) {
        List.of(numbers, codes, names).forEach(values -> values.remove(value.split(" ", 2)[0]));
    }

    Optional<String> nextQuoted() {
        return Optional.ofNullable(quoted.poll());
    }

    /** The next text that stands out: by quotes, capitals or digits. */
    Optional<String> nextEvident(boolean codesFirst) {
        // "Refund 150 for A-1001": a bare number is a code only if nothing else is.
        if (codesFirst) {
            codes.stream()
                    .filter(code -> !NUMBER.matcher(code).matches())
                    .findFirst()
                    .ifPresent(code -> {
                        codes.remove(code);
                        codes.addFirst(code);
                    });
        }
        Optional<String> text = Stream.of(quoted, codesFirst ? codes : names, names, codes)
                .filter(texts -> !texts.isEmpty())
                .findFirst()
                .map(Deque::remove);
        text.ifPresent(numbers::remove);
        return text;
    }

    /** The last of the words that are left when all that speaks of the tool is taken away. */
    Optional<String> lastPhrase() {
        return Optional.ofNullable(phrases.pollLast());
    }

    private static Deque<String> all(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> match.group(match.groupCount()))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }
}
