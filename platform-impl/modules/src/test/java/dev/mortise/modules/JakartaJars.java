package dev.mortise.modules;

import java.util.stream.Stream;

/** Modules that use persistence, and the text that most of them share. */
final class JakartaJars {
    static final String IMPORTS =
            "import jakarta.persistence.*; import jakarta.transaction.*; import jakarta.transaction.Transactional.TxType;";
    static final String CREATE = property("jakarta.persistence.schema-generation.database.action", "create");

    private JakartaJars() {}

    static String property(String name, String value) {
        return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
    }

    static String unit(String name, String content) {
        return "<persistence-unit name='" + name + "'>" + content + "</persistence-unit>";
    }

    /** {@code acme.Main} with these members, and the other classes. */
    static Jar module(String name, String version, String units, String members, String... others) {
        Jar jar = Jar.bundle(name, version)
                .sources(
                        "acme",
                        Stream.concat(
                                        Stream.of("@ApplicationScoped public class Main {" + members + "}"),
                                        Stream.of(others))
                                .map(IMPORTS::concat)
                                .toArray(String[]::new));
        return units.isEmpty()
                ? jar
                : jar.entry(
                        "META-INF/persistence.xml",
                        "<persistence xmlns='https://jakarta.ee/xml/ns/persistence' version='3.0'>" + units
                                + "</persistence>");
    }
}
