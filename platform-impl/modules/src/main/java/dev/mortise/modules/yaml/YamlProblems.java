package dev.mortise.modules.yaml;

import dev.mortise.modules.port.UnusableModule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The problems of one file, each with its line. It also knows the lines of the names that only the catalog can check. */
final class YamlProblems {
    private static final int MAX_PROBLEMS = 20;
    private static final int MAX_QUOTE_LENGTH = 80;
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'");

    private final String file;
    private final List<Problem> problems = new ArrayList<>();
    private final Map<String, Mention> mentions = new HashMap<>();
    private int nameLine = 1;

    private record Problem(int line, String text) {}

    private record Mention(int line, String hint) {}

    YamlProblems(String file) {
        this.file = file;
    }

    /** @throws UnusableModule once there are more problems than anybody would read */
    void add(int line, String text) {
        problems.add(new Problem(line, text));
        if (problems.size() >= MAX_PROBLEMS) {
            throw failure();
        }
    }

    /** For a problem after which nothing more can be read. */
    UnusableModule fatal(int line, String text) {
        problems.add(new Problem(line, text));
        return failure();
    }

    /** @throws UnusableModule with every problem so far */
    void requireNone() {
        if (!problems.isEmpty()) {
            throw failure();
        }
    }

    void namedAt(int line) {
        nameLine = line;
    }

    /** @param hint what to add if the catalog does not know the name */
    void mention(String name, int line, String hint) {
        mentions.putIfAbsent(name, new Mention(line, hint));
    }

    /** The catalog quotes the agent's name, then the name that it misses, and then any that it suggests. */
    String locate(String problem) {
        Mention mention = QUOTED.matcher(problem)
                .results()
                .skip(1)
                .findFirst()
                .map(quoted -> mentions.get(quoted.group(1)))
                .orElse(new Mention(nameLine, ""));
        return at(mention.line(), problem + mention.hint());
    }

    /** The author's text, fit for one line of a log. */
    static String quote(String text) {
        String shown = text.length() > MAX_QUOTE_LENGTH
                ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE_LENGTH / 2)) + "..."
                : text;
        return "'" + shown.replaceAll("\\p{Cc}", " ") + "'";
    }

    private UnusableModule failure() {
        return new UnusableModule(problems.stream()
                .sorted(Comparator.comparing(Problem::line))
                .map(problem -> at(problem.line(), problem.text()))
                .toList());
    }

    private String at(int line, String text) {
        return file + ", line " + line + ": " + text;
    }
}
