package dev.mortise.modules.isolated.classes;

import java.util.Map;
import java.util.stream.Stream;

/** Annotations that nothing inside a module acts on, and that would therefore be ignored silently. */
final class UnsupportedAnnotations {
    private static final String IN_APPLICATION =
            "Put that bean into the application, where the server's container runs it.";
    private static final String OLD_NAMESPACE = "Use the annotation of the same name from the jakarta packages.";
    private static final String NO_SESSION =
            "Use @ApplicationScoped, and keep what belongs to a session in the run's state.";

    private static final Map<String, String> ADVICE = Map.ofEntries(
            Map.entry("jakarta.annotation.security.", "Use rolesAllowed on the agent, or a hook."),
            Map.entry("jakarta.annotation.sql.", "Define the data source in the server, and inject it with @Resource."),
            Map.entry("jakarta.ejb.", IN_APPLICATION),
            Map.entry("jakarta.enterprise.concurrent.", "Inject java.util.concurrent.Executor."),
            Map.entry("jakarta.enterprise.context.ConversationScoped", NO_SESSION),
            Map.entry("jakarta.enterprise.context.SessionScoped", NO_SESSION),
            Map.entry("jakarta.persistence.Persistence", IN_APPLICATION),
            Map.entry("jakarta.servlet.", IN_APPLICATION),
            Map.entry("jakarta.transaction.", IN_APPLICATION),
            Map.entry("jakarta.websocket.", IN_APPLICATION),
            Map.entry("jakarta.ws.rs.Path", IN_APPLICATION),
            Map.entry("jakarta.xml.ws.", IN_APPLICATION),
            Map.entry("javax.annotation.PostConstruct", OLD_NAMESPACE),
            Map.entry("javax.annotation.PreDestroy", OLD_NAMESPACE),
            Map.entry("javax.annotation.Priority", OLD_NAMESPACE),
            Map.entry("javax.annotation.Resource", OLD_NAMESPACE),
            Map.entry("javax.enterprise.", OLD_NAMESPACE),
            Map.entry("javax.inject.", OLD_NAMESPACE),
            Map.entry("org.eclipse.microprofile.health.", IN_APPLICATION),
            Map.entry("org.eclipse.microprofile.jwt.", "Read the caller from StepContext.user()."),
            Map.entry("org.eclipse.microprofile.metrics.", IN_APPLICATION),
            Map.entry("org.eclipse.microprofile.reactive.", IN_APPLICATION),
            Map.entry("org.eclipse.microprofile.rest.client.", "Use java.net.http.HttpClient."),
            Map.entry(
                    "io.opentelemetry.instrumentation.annotations.", "Inject the Tracer, and start the span with it."));

    private UnsupportedAnnotations() {}

    static Stream<String> in(ClassFile file) {
        return file.allAnnotations()
                .flatMap(annotation -> ADVICE.entrySet().stream()
                        .filter(advice -> annotation.startsWith(advice.getKey()))
                        .map(advice -> file.name() + " uses @" + annotation + ", which does not work in a module. "
                                + advice.getValue()));
    }
}
