package dev.mortise.models.demo;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Chooses the tools to call for a message, in order. */
final class ToolChooser {
    private static final Pattern ORDERING = Pattern.compile("(?i)\\bthen\\b|in (this )?order|依次|然后|按顺序");
    private static final int NAME_WEIGHT = 3;

    private ToolChooser() {}

    static List<ToolSpec> of(ModelRequest request, String input) {
        ToolChoice choice = request.toolChoice();
        List<ToolSpec> tools = request.tools().stream()
                .filter(tool -> choice.tool().map(tool.name()::equals).orElse(!choice.equals(ToolChoice.NONE)))
                .toList();
        Set<String> said = Keywords.in(input);
        int best = tools.stream().mapToInt(tool -> score(tool, said)).max().orElse(0);
        List<ToolSpec> fitting =
                tools.stream().filter(tool -> score(tool, said) == best).toList();
        if (best == 0 && choice.equals(ToolChoice.AUTO)) {
            // No word matches, but an agent's only tool is still meant if the message holds values for it.
            return tools.size() == 1 && new ArgumentFiller(tools.get(0), input).areEvident() ? tools : List.of();
        }
        List<ToolSpec> sequence = sequenceIn(String.join("\n", request.instructions()), fitting);
        return sequence.size() > 1 ? sequence : fitting.stream().limit(1).toList();
    }

    private static int score(ToolSpec tool, Set<String> said) {
        String described = tool.description() + " "
                + String.join(" ", ArgumentFiller.properties(tool.schema()).keySet());
        return NAME_WEIGHT * shared(tool.name(), said) + shared(described, said);
    }

    private static int shared(String text, Set<String> said) {
        return (int) Keywords.in(text).stream().filter(said::contains).count();
    }

    /** Of tools that fit equally well, those that the instructions put in an order. */
    private static List<ToolSpec> sequenceIn(String instructions, List<ToolSpec> tools) {
        return tools.stream()
                .filter(tool -> ORDERING.matcher(instructions).find() && instructions.contains(tool.name()))
                .sorted(Comparator.comparingInt(tool -> instructions.indexOf(tool.name())))
                .toList();
    }
}
