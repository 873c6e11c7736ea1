package dev.mortise.modules.isolated.classes;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.config.inject.ConfigException;
import java.util.stream.Stream;

/** Puts a failure into one line for the module's author. */
public final class FailureMessages {
    private static final int MAX_DEPTH = 20;

    private FailureMessages() {}

    /** The innermost cause, since the wrappers of containers and reflection add nothing to it. */
    public static Throwable rootOf(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; depth < MAX_DEPTH; depth++) {
            Throwable cause = root.getCause();
            // Config's own wrapper is the one that names the key.
            if (cause == null || root instanceof ConfigException) {
                break;
            }
            root = cause;
        }
        return root;
    }

    public static String describe(Throwable failure) {
        Throwable root = rootOf(failure);
        String message = requireNonNullElse(root.getMessage(), "");
        if (root instanceof ClassNotFoundException || root instanceof NoClassDefFoundError) {
            return missing(message.replaceFirst(" not found by .*", "").replace('/', '.'));
        }
        boolean isFromContainer = Stream.of("org.jboss.weld.", "org.osgi.", "io.smallrye.", "dev.mortise.jakarta.")
                .anyMatch(root.getClass().getName()::startsWith);
        String text = isFromContainer ? message : root.toString();
        // Weld puts whole stack traces into its messages.
        return text.replaceAll("(?m)^\\s+(at [\\w.$/<>@-]+\\([^)]*\\)|\\.\\.\\. \\d+ more|at \\S+//\\S+)\\s*$", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    static String missing(String className) {
        return "the class " + className + " is missing. "
                + UnsupportedApis.adviceFor(className)
                        .orElse("Put its library into the JAR, or import it from another module.");
    }
}
