package dev.mortise.models.demo;

import dev.mortise.api.Part;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.stream.Collectors;

/** What the demo model says, in the user's language. Every answer begins by saying what it is. */
record DemoAnswers(String label, String nothingFits, String canUse, String needs) {
    private static final DemoAnswers ENGLISH = new DemoAnswers(
            "[Demo stand-in] ",
            "I follow a few rules and am not a language model, so I can only call a tool that your words match.",
            " These are offered: ",
            "To call %s I need %s. Ask again, and add: %s");
    private static final DemoAnswers CHINESE =
            new DemoAnswers("[演示替身] ", "我只是几条规则，不是语言模型，只能调用与你的用词相符的工具。", "可用的工具：", "调用 %s 需要 %s。请再问一次，并加上：%s");

    static DemoAnswers fitting(String input) {
        return Keywords.hasChinese(input) ? CHINESE : ENGLISH;
    }

    String noMatch(List<ToolSpec> tools) {
        String offered = tools.stream()
                .map(tool -> tool.name() + " (" + tool.description() + ")")
                .collect(Collectors.joining("; "));
        return label + nothingFits + (tools.isEmpty() ? "" : canUse + offered);
    }

    String askFor(ToolSpec tool, List<String> missing) {
        return label + needs.formatted(tool.name(), String.join(", ", missing), String.join("=…, ", missing) + "=…");
    }

    String report(List<Part.Result> results) {
        return label
                + results.stream()
                        .map(part -> part.tool() + " → " + read(part.result()))
                        .collect(Collectors.joining("\n"));
    }

    private static String read(ToolResult result) {
        if (result.value() instanceof JsonObject fields && !fields.isEmpty()) {
            return fields.entrySet().stream()
                    .map(field -> field.getKey() + ": "
                            + ToolResult.ok(field.getValue()).text())
                    .collect(Collectors.joining(", "));
        }
        return result.toString();
    }
}
