package dev.mortise.jakarta.container.persistence;

import dev.mortise.jakarta.data.PersistenceXml;
import dev.mortise.jakarta.data.ScriptText;
import dev.mortise.jakarta.server.DeploymentProblem;
import java.io.StringReader;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The scripts that a unit names for schema generation. Hibernate would read them in the platform's charset, a statement to a line. */
record GenerationScripts(PersistenceXml.Unit unit, ClassLoader loader) {
    private static final String CREATE = "jakarta.persistence.schema-generation.create-script-source";
    private static final String DROP = "jakarta.persistence.schema-generation.drop-script-source";
    private static final String LOAD = "jakarta.persistence.sql-load-script-source";
    private static final String EXTRACTOR = "hibernate.hbm2ddl.import_files_sql_extractor";

    boolean createOrLoad() {
        return Stream.of(CREATE, LOAD).anyMatch(unit.properties()::containsKey);
    }

    /** Hibernate takes this only when the factory is built. */
    Map<String, Object> statementFormat() {
        List<String> paths = List.copyOf(pathsByKey().values());
        boolean allTerminated = paths.stream().allMatch(path -> {
            URL file = loader.getResource(path);
            return file != null && endsWithSemicolon(ScriptText.read(path, file));
        });
        return allTerminated && !paths.isEmpty() && !unit.properties().containsKey(EXTRACTOR)
                ? Map.of(EXTRACTOR, "multi-line")
                : Map.of();
    }

    /** For one run of Hibernate's schema tool. A script that is named by a URL is left to it. */
    Map<String, Object> readers() {
        Map<String, Object> readers = new HashMap<>();
        pathsByKey().forEach((key, path) -> {
            if (!path.contains(":")) {
                readers.put(key, new StringReader(ScriptText.read(path, find(path))));
            }
        });
        return readers;
    }

    private Map<String, String> pathsByKey() {
        Map<String, String> paths = new HashMap<>();
        for (String key : List.of(CREATE, DROP, LOAD)) {
            paths.put(key, unit.properties().getOrDefault(key, "").strip().replaceFirst("^/", ""));
        }
        paths.values().removeIf(String::isEmpty);
        return paths;
    }

    private URL find(String path) {
        URL file = loader.getResource(path);
        if (file == null) {
            throw new DeploymentProblem("The persistence unit '" + unit.name() + "' names the script " + path
                    + ", which is not in the JAR.");
        }
        return file;
    }

    private static boolean endsWithSemicolon(String script) {
        return script.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("--"))
                .reduce((earlier, later) -> later)
                .filter(last -> last.matches(".*;\\s*(--.*)?"))
                .isPresent();
    }
}
