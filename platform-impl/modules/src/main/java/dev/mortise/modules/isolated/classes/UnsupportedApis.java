package dev.mortise.modules.isolated.classes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;

/** What compiles against the SDK and does not work in a module, with what to do instead. Most of it would be ignored silently. */
final class UnsupportedApis {
    private static final String IN_APPLICATION =
            "Put that bean into the application, where the server's container runs it.";
    private static final String OLD_NAMESPACE = "Use the annotation of the same name from the jakarta packages.";
    private static final String NO_SESSION =
            "Use @ApplicationScoped, and keep what belongs to a session in the run's state.";
    private static final String DEFINE_IN_SERVER = "Define it in the server, and inject it with @Resource.";
    private static final String CALLER = "Read the caller from StepContext.user().";
    private static final String REST_PATH = "jakarta.ws.rs.Path";

    /** These make a component of a class that has no scope, so they are looked for in more than beans. */
    private static final Map<String, String> OF_ANY_CLASS = Map.ofEntries(
            Map.entry("jakarta.ejb.", IN_APPLICATION),
            Map.entry("jakarta.servlet.", IN_APPLICATION),
            Map.entry("jakarta.websocket.", IN_APPLICATION),
            Map.entry("jakarta.ws.rs.ApplicationPath", IN_APPLICATION),
            Map.entry(REST_PATH, IN_APPLICATION));

    private static final Map<String, String> OF_BEANS = Map.ofEntries(
            Map.entry("jakarta.annotation.security.RunAs", CALLER),
            Map.entry(
                    "jakarta.annotation.sql.",
                    "Set mortise.datasource.NAME.url, and inject the data source with @Resource."),
            Map.entry("jakarta.batch.", IN_APPLICATION),
            Map.entry("jakarta.enterprise.concurrent.", "Inject java.util.concurrent.Executor."),
            Map.entry("jakarta.enterprise.context.ConversationScoped", NO_SESSION),
            Map.entry("jakarta.enterprise.context.SessionScoped", NO_SESSION),
            Map.entry("jakarta.faces.", IN_APPLICATION),
            Map.entry("jakarta.jms.", DEFINE_IN_SERVER),
            Map.entry("jakarta.mail.", DEFINE_IN_SERVER),
            Map.entry("jakarta.resource.", DEFINE_IN_SERVER),
            Map.entry("jakarta.security.", CALLER),
            Map.entry("jakarta.xml.ws.", IN_APPLICATION),
            Map.entry("javax.annotation.PostConstruct", OLD_NAMESPACE),
            Map.entry("javax.annotation.PreDestroy", OLD_NAMESPACE),
            Map.entry("javax.annotation.Priority", OLD_NAMESPACE),
            Map.entry("javax.annotation.Resource", OLD_NAMESPACE),
            Map.entry("javax.annotation.security.", OLD_NAMESPACE),
            Map.entry("javax.enterprise.", OLD_NAMESPACE),
            Map.entry("javax.inject.", OLD_NAMESPACE),
            Map.entry("javax.persistence.Persistence", OLD_NAMESPACE),
            Map.entry("javax.transaction.", OLD_NAMESPACE),
            Map.entry("org.eclipse.microprofile.health.", IN_APPLICATION),
            Map.entry("org.eclipse.microprofile.jwt.", CALLER),
            Map.entry("org.eclipse.microprofile.metrics.", IN_APPLICATION),
            Map.entry("org.eclipse.microprofile.reactive.", IN_APPLICATION));

    /** For the classes that a module finds missing, where no library in its JAR would help. */
    private static final Map<String, String> OF_MISSING_CLASSES = Map.of(
            "jakarta.jms.",
                    "Enable messaging in the server; on Liberty that is the feature messaging-3.1, in the home's server.xml.",
            "jakarta.mail.",
                    "Enable mail in the server; on Liberty that is the feature mail-2.1, in the home's server.xml.");

    /** These link, and fail when they are called. */
    private static final Map<String, String> CALLS = Map.of(
            "jakarta.persistence.Persistence", "Inject the factory with @PersistenceUnit.",
            "jakarta.ws.rs.SeBootstrap", "Serve your endpoints from the application.",
            "jakarta.ws.rs.core.EntityPart", "Write the multipart body yourself, and send it as bytes.",
            "jakarta.ws.rs.sse.SseEventSource", "Read the stream with java.net.http.HttpClient.");

    private static final String BUILD_COMPATIBLE =
            "jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension";

    private UnsupportedApis() {}

    static Stream<String> inBean(ClassFile file) {
        return Stream.concat(besideBeans(file), annotations(file, OF_BEANS));
    }

    static Stream<String> besideBeans(ClassFile file) {
        return annotations(file, OF_ANY_CLASS);
    }

    static Stream<String> inJar(Bundle bundle, List<ClassFile> ownCode) {
        boolean hasOwnProvider = JakartaUsage.hasOwnPersistenceProvider(bundle);
        List<String> problems = new ArrayList<>();
        for (ClassFile file : ownCode) {
            file.calledTypes().stream()
                    .filter(type ->
                            CALLS.containsKey(type) && !(hasOwnProvider && type.startsWith("jakarta.persistence.")))
                    .forEach(type -> problems.add(refusal(file, type, requireNonNull(CALLS.get(type)))));
            if (!hasOwnProvider) {
                annotations(file, Map.of("org.hibernate.annotations.", "Use the annotations of Jakarta Persistence."))
                        .forEach(problems::add);
            } else if (file.allAnnotations().anyMatch(type -> type.startsWith("jakarta.persistence.Persistence"))) {
                problems.add(file.name()
                        + " has the server inject a persistence unit, and the JAR holds a JPA provider of its own."
                        + " Leave the provider out of the JAR.");
            }
        }
        if (bundle.getEntry("META-INF/services/" + BUILD_COMPATIBLE) != null) {
            problems.add(
                    "It has a BuildCompatibleExtension, which does not work in a module. Write a portable extension.");
        }
        return problems.stream();
    }

    /** What to do about a missing class of Jakarta EE or MicroProfile. */
    static Optional<String> adviceFor(String className) {
        return Stream.of(OF_MISSING_CLASSES, OF_BEANS, OF_ANY_CLASS)
                .flatMap(advice -> advice.entrySet().stream())
                .filter(advice -> className.startsWith(advice.getKey()) && !className.startsWith("javax."))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** On an interface, the annotations of Jakarta REST describe a client. */
    private static Stream<String> annotations(ClassFile file, Map<String, String> advice) {
        return file.allAnnotations()
                .filter(annotation ->
                        !annotation.startsWith(REST_PATH) || (annotation.equals(REST_PATH) && !file.isInterface()))
                .flatMap(annotation -> advice.entrySet().stream()
                        .filter(entry -> annotation.startsWith(entry.getKey()))
                        .map(entry -> refusal(file, "@" + annotation, entry.getValue())));
    }

    private static String refusal(ClassFile file, String used, String advice) {
        return file.name() + " uses " + used + ", which does not work in a module. " + advice;
    }
}
