package dev.mortise.modules.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.modules.port.UnusableModule;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses a file into nodes, which keep their lines and their text as written. No alias is expanded, and no object made. */
record YamlParser(String text, YamlProblems problems) {
    static final String QUOTE_IT =
            " Text that starts with a sign such as {, [, *, ! or @, or holds ': ', must be put in quotes.";

    private static final int MAX_ALIASES = 50;
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[^:]*+: ++(?:[{\\[*&!@%`]|.*:(?: |$))");

    static YamlParser read(Path file, YamlProblems problems) {
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            var text = new StringWriter();
            reader.transferTo(text);
            return new YamlParser(text.toString(), problems);
        } catch (CharacterCodingException e) {
            throw problems.fatal(1, "The file is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @throws UnusableModule unless the text is one mapping */
    MappingNode root(int maxDepth) {
        List<Node> documents = documents(maxDepth);
        if (documents.isEmpty()) {
            throw problems.fatal(1, "The file is empty. Give it a 'name' and an 'instruction', or delete it.");
        }
        if (documents.size() > 1) {
            throw problems.fatal(line(documents.get(1)), "A second document begins here. Give it a file of its own.");
        }
        if (documents.get(0) instanceof MappingNode mapping) {
            return mapping;
        }
        throw problems.fatal(
                line(documents.get(0)),
                "A file holds one agent or network, as lines of 'key: value' with a space after each colon.");
    }

    static int line(Node node) {
        return line(node.getStartMark());
    }

    private List<Node> documents(int maxDepth) {
        // The host has limited the size, and the first pass limits the depth and can tell the line.
        var options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(MAX_ALIASES);
        var reader = new StreamReader(text);
        try {
            checkLimits(new ParserImpl(reader, options), maxDepth);
            reader = new StreamReader(text);
            var composer = new Composer(new ParserImpl(reader, options), new Resolver(), options);
            List<Node> documents = new ArrayList<>();
            while (composer.checkNode()) {
                documents.add(composer.getNode());
            }
            documents.removeIf(document -> document.getTag().equals(Tag.NULL));
            return documents;
        } catch (MarkedYAMLException e) {
            throw malformed(e);
        } catch (ReaderException e) {
            throw problems.fatal(
                    (int) text.substring(0, text.indexOf(e.getCodePoint()) + 1)
                            .lines()
                            .count(),
                    "YAML does not allow the character U+%04X. Remove it, and save the file as UTF-8."
                            .formatted(e.getCodePoint()));
        } catch (IllegalArgumentException withoutMark) {
            throw problems.fatal(
                    line(reader.getMark()),
                    "This is not YAML: a tag or an escape here, or just above, is not valid." + QUOTE_IT);
        }
    }

    private void checkLimits(Parser parser, int maxDepth) {
        int depth = 0;
        int aliases = 0;
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            Event event = parser.getEvent();
            if (event instanceof CollectionStartEvent) {
                depth++;
            } else if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof AliasEvent) {
                aliases++;
            }
            if (depth > maxDepth) {
                throw problems.fatal(
                        line(event.getStartMark()),
                        "It nests deeper than the " + maxDepth + " levels of mortise.limits.nesting.");
            }
            if (aliases > MAX_ALIASES) {
                throw problems.fatal(
                        line(event.getStartMark()),
                        "A file may use " + MAX_ALIASES + " aliases at most. Write the values out.");
            }
        }
    }

    private UnusableModule malformed(MarkedYAMLException e) {
        // What is left open, such as a quote or a key without its colon, is only noticed further down.
        String context = requireNonNullElse(e.getContext(), "");
        boolean leftOpen = Stream.of("quoted scalar", "flow", "simple key").anyMatch(context::contains);
        Mark mark = leftOpen && e.getContextMark() != null ? e.getContextMark() : e.getProblemMark();
        String written = text.lines().skip(mark.getLine()).findFirst().orElse("");
        String problem = (context + " " + e.getProblem()).strip().replaceAll("\\p{Cc}", " ");
        return problems.fatal(line(mark), "This is not YAML: " + problem + "." + advice(written, problem));
    }

    private static String advice(String written, String problem) {
        if (problem.contains("TAB")) {
            return " Replace the tab with spaces.";
        }
        if (problem.contains("double-quoted") && written.contains("\\")) {
            return " Write each backslash twice, or use single quotes.";
        }
        return NEEDS_QUOTES.matcher(written).lookingAt()
                ? QUOTE_IT
                : " Check the indentation, the quotes, and that each key ends in a colon and a space.";
    }

    private static int line(Mark mark) {
        return mark.getLine() + 1;
    }
}
