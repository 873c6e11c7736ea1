package dev.mortise.modules.yaml;

import dev.mortise.core.catalog.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** A mapping's keys, however they are cased or joined: {@code maxRounds}, {@code max_rounds} and {@code Max-Rounds} are one. */
final class YamlMapping {
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final YamlProblems problems;

    private record Entry(int line, YamlValue value) {}

    YamlMapping(MappingNode mapping, YamlProblems problems) {
        this.problems = problems;
        for (NodeTuple tuple : mapping.getValue()) {
            int line = YamlParser.line(tuple.getKeyNode());
            if (tuple.getKeyNode() instanceof ScalarNode key) {
                var entry = new Entry(line, new YamlValue(key.getValue(), tuple.getValueNode(), problems));
                Entry earlier = entries.putIfAbsent(normalized(key.getValue()), entry);
                if (earlier != null) {
                    problems.add(
                            line,
                            YamlProblems.quote(key.getValue()) + " is already set on line " + earlier.line()
                                    + ". Keep one.");
                }
            } else {
                problems.add(line, "A key must be a word.");
            }
        }
    }

    /** Absent too if nothing follows the key. */
    Optional<YamlValue> get(String key) {
        return Optional.ofNullable(entries.get(normalized(key)))
                .map(Entry::value)
                .filter(value -> !value.isBlank());
    }

    Optional<Integer> lineOf(String key) {
        return Optional.ofNullable(entries.get(normalized(key))).map(Entry::line);
    }

    List<YamlValue> items(String key) {
        return get(key).map(YamlValue::items).orElse(List.of());
    }

    /** Reports each of these keys that is there, and then forgets it. */
    void refuse(List<String> keys, String reason) {
        for (String key : keys) {
            Entry entry = entries.remove(normalized(key));
            if (entry != null) {
                problems.add(entry.line(), "'" + key + "' " + reason);
            }
        }
    }

    /** Reports every other key. */
    void allowOnly(List<String> keys) {
        List<String> allowed = keys.stream().map(YamlMapping::normalized).toList();
        entries.forEach((key, entry) -> {
            if (!allowed.contains(key)) {
                String written = entry.value().key();
                String hint = Spelling.hint(written, keys);
                problems.add(
                        entry.line(),
                        "There is no key " + YamlProblems.quote(written) + "."
                                + (hint.isEmpty() ? " The keys here are " + String.join(", ", keys) + "." : hint));
            }
        });
    }

    private static String normalized(String key) {
        return key.replaceAll("[-_ ]", "").toLowerCase(Locale.ROOT);
    }
}
