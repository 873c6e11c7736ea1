package dev.mortise.abilities.redact;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of personal data, in the order that they are looked for. Every repeat is bounded, so a search is linear. */
enum PersonalDataKind implements DataKind {
    EMAIL("(?<!\\w)\\w[\\w.%+'-]{0,63}@(?:[A-Za-z0-9-]{1,63}\\.){1,8}[A-Za-z]{2,24}"),
    /** A Chinese resident's number, by its date of birth, or a US social security number. */
    ID(number("[1-9]\\d{5} ?(?:19|20)\\d\\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01]) ?\\d{3}[\\dXx]"
            + "|\\d{3}-\\d\\d-\\d{4}|\\d{3} \\d\\d \\d{4}")),
    IBAN(number("[A-Za-z]{2}\\d\\d(?: ?[A-Za-z0-9]){11,30}")),
    CARD(number("[2-6]\\d{3}(?:[ -]?\\d){9,15}")),
    /** A Chinese mobile or fixed line, a North American number, a British one, or any with a country code. */
    PHONE(number("(?:(?:\\+|00)?86[ -]?)?1[3-9]\\d[ -]?\\d{4}[ -]?\\d{4}"
            + "|(?:\\(0\\d{2,3}\\) ?|0\\d{2,3}[ -])\\d{3,4}[ -]?\\d{4}|0(?:10|2\\d|[3-9]\\d\\d)\\d{7,8}"
            + "|(?:\\+?1[ .-]?)?(?:\\([2-9]\\d\\d\\) ?|[2-9]\\d\\d[ .-])\\d{3}[ .-]\\d{4}"
            + "|0\\d{4} \\d{6}"
            + "|\\+[1-9](?:[ ()-]{0,2}\\d){7,14}"));

    private static final Pattern SEPARATORS = Pattern.compile("[ -]");

    private final Pattern pattern;

    PersonalDataKind(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    @Override
    public Matcher matcher(String text) {
        return pattern.matcher(text);
    }

    @Override
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A match can run on into what follows, such as a card's expiry date. */
    @Override
    public int genuineLength(String match) {
        for (int end = match.length();
                end > 0;
                end = Math.max(match.lastIndexOf(' ', end - 1), match.lastIndexOf('-', end - 1))) {
            if (checksOut(SEPARATORS.matcher(match.substring(0, end)).replaceAll(""))) {
                return end;
            }
        }
        return 0;
    }

    private boolean checksOut(String characters) {
        return switch (this) {
            case CARD -> characters.length() >= 13 && luhn(characters) == 0;
            case IBAN -> characters.length() >= 15 && mod97(characters.substring(4) + characters.substring(0, 4)) == 1;
            case EMAIL, ID, PHONE -> true;
        };
    }

    /** Not a part of a longer number, a decimal, a code or a UUID. Word boundaries would not do, as Chinese has no spaces. */
    private static String number(String forms) {
        return "(?<![0-9A-Za-z])(?<!\\d\\.)(?:" + forms + ")(?![0-9A-Za-z]|\\.\\d|-\\p{XDigit}{12})";
    }

    private static int luhn(String digits) {
        int sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int value = (digits.charAt(digits.length() - 1 - place) - '0') * (1 + place % 2);
            sum += value / 10 + value % 10;
        }
        return sum % 10;
    }

    private static int mod97(String characters) {
        return characters
                .chars()
                .map(character -> Character.digit(character, Character.MAX_RADIX))
                .reduce(0, (rest, value) -> (rest * (value < 10 ? 10 : 100) + value) % 97);
    }
}
