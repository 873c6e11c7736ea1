package dev.mortise.cli.terminal;

import static java.util.Objects.requireNonNull;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Prints for a person or, with {@code --json}, for a program. */
public final class CommandOutput {
    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, one value a line.")
    public boolean json;

    @Spec
    @Nullable
    CommandSpec command;

    /** Prints the value, or else the text. */
    public void print(JsonObject value, String text) {
        out().println(json ? value.toString() : ControlCharacters.strip(text));
    }

    /** Prints one list of the value as a table, with a column for each of the fields. */
    public void table(JsonObject value, String list, String... fields) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(fields)
                .map(field -> field.replaceAll("([A-Z])", " $1").toUpperCase(Locale.ROOT))
                .toList());
        for (JsonElement item : value.getAsJsonArray(list)) {
            rows.add(Stream.of(fields)
                    .map(field ->
                            ResponseFields.text(item.getAsJsonObject(), field).replace('\n', ' '))
                    .toList());
        }
        String layout = IntStream.range(0, fields.length)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        print(
                value,
                rows.stream()
                        .map(row -> layout.formatted(row.toArray()).stripTrailing())
                        .collect(Collectors.joining("\n")));
    }

    /** Prints a table, and says how to go on if the list does. */
    public void page(JsonObject page, String list, String... fields) {
        table(page, list, fields);
        if (!json && !page.get("next").isJsonNull()) {
            printToStderr("There are more: add --cursor " + ResponseFields.text(page, "next") + "\n");
        }
    }

    public void indented(JsonObject value) {
        print(
                value,
                new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(value));
    }

    /** Text for a person, with no line break added. */
    public void write(String text) {
        if (!json) {
            out().append(ControlCharacters.strip(text)).flush();
        }
    }

    /** Prompts and remarks, which are no part of the output. */
    public void printToStderr(String text) {
        requireNonNull(command)
                .commandLine()
                .getErr()
                .append(ControlCharacters.strip(text))
                .flush();
    }

    private PrintWriter out() {
        return requireNonNull(command).commandLine().getOut();
    }
}
