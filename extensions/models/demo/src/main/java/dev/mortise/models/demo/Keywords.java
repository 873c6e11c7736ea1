package dev.mortise.models.demo;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The words of a text that carry its meaning, in a form that lets English and Chinese be compared. */
final class Keywords {
    private static final Pattern WORD = Pattern.compile("\\p{IsHan}+|\\p{Lu}?\\p{Ll}+|\\p{Lu}+(?!\\p{Ll})");
    private static final Pattern HAN = Pattern.compile("\\p{IsHan}");
    private static final Set<String> FILLER = Set.of(
            ("a about an and are as at be by can could do does for from get give how i in is it like me my now of on or"
                            + " please right s show tell that the this to today us was what when where which who will with would you your")
                    .split(" "));
    private static final String CHINESE_FILLER =
            "请问|请|帮我|告诉我|我想知道|查询|查一下|一下|今天|明天|现在|目前|怎么样|怎样|如何|是什么|是多少|多少|运行|执行|以及|的|吗|呢|吧|和";
    private static final Map<String, String> ENGLISH = Map.ofEntries(
            Map.entry("天气", "weather"),
            Map.entry("气温", "temperature"),
            Map.entry("温度", "temperature"),
            Map.entry("流水线", "pipeline"),
            Map.entry("管道", "pipeline"),
            Map.entry("订单", "order"),
            Map.entry("退款", "refund"),
            Map.entry("客户", "customer"),
            Map.entry("产品", "product"),
            Map.entry("价格", "price"),
            Map.entry("库存", "stock"),
            Map.entry("时间", "time"),
            Map.entry("日期", "date"),
            Map.entry("搜索", "search"),
            Map.entry("翻译", "translate"),
            Map.entry("计算", "calculate"),
            Map.entry("问候", "greet"));

    private Keywords() {}

    /** English words by their stems. Chinese has no spaces, so it gives pairs of characters, and the English that is known. */
    static Set<String> in(String text) {
        Set<String> words = new HashSet<>();
        WORD.matcher(text.replaceAll(CHINESE_FILLER, " "))
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .forEach(word -> {
                    if (hasChinese(word)) {
                        IntStream.range(1, word.length()).forEach(i -> words.add(word.substring(i - 1, i + 1)));
                    } else if (!FILLER.contains(word)) {
                        words.add(stem(word));
                    }
                });
        ENGLISH.forEach((chinese, english) -> {
            if (text.contains(chinese)) {
                words.add(stem(english));
            }
        });
        return words;
    }

    static boolean hasChinese(String text) {
        return HAN.matcher(text).find();
    }

    /** The text with a comma in place of each word that is filler, or that only speaks of the subject. */
    static String without(Set<String> subject, String text) {
        String rest = text.replaceAll(CHINESE_FILLER + "|" + String.join("|", ENGLISH.keySet()), ",");
        for (String word : subject) {
            rest = hasChinese(word) ? rest.replace(word, ",") : rest;
        }
        return Pattern.compile("[\\p{IsLatin}\\d][\\p{IsLatin}\\d_-]*+")
                .matcher(rest)
                .replaceAll(word ->
                        word.group().matches("\\D+") && subject.containsAll(in(word.group())) ? "," : word.group());
    }

    private static String stem(String word) {
        return word.replaceFirst("(?<=...)(ing|ed|es|e|(?<!s)s)$", "");
    }
}
