package dev.mortise.simulation.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbered words, such as {@code reply-12}. Every text is made of them, so a rule can tell where any text came from. */
public final class Marks {
    /** What a user typed. */
    public static final String WORDS = "words";

    /** An answer that no hook objects to. */
    public static final String REPLY = "reply";

    /** An answer that a hook will replace. */
    public static final String REPLACED = "replaced";

    /** An answer that a check will send back. */
    public static final String REJECTED = "rejected";

    /** The label of a tool call. */
    public static final String CALL = "call";

    public static final String SIGNAL = "signal";

    /** An address that the run's first agent masks, and so nobody may see. */
    public static final String HIDDEN = "hidden";

    /** What a run acts as its user with. */
    public static final String TOKEN = "the.access.token";

    public static final String DOMAIN = "@example.org";

    private static final Pattern MARK = Pattern.compile("(words|reply|replaced|rejected|call|signal|hidden)-\\d+");

    private final Map<String, KnownRun> sources = new HashMap<>();
    private int count;

    public static List<String> in(String text, String kind) {
        return all(text).filter(mark -> mark.startsWith(kind + "-")).toList();
    }

    public String next(String kind) {
        return kind + "-" + ++count;
    }

    public String address(boolean hidden) {
        return next(hidden ? HIDDEN : "open") + DOMAIN;
    }

    public String saidIn(KnownRun run, String mark) {
        sources.put(mark, run);
        return mark;
    }

    /** The marks in a text whose run is known, each with that run. */
    public Map<String, KnownRun> sourcesOf(String text) {
        return all(text).filter(sources::containsKey).collect(Collectors.toMap(mark -> mark, sources::get));
    }

    private static Stream<String> all(String text) {
        return MARK.matcher(text).results().map(MatchResult::group).distinct();
    }
}
