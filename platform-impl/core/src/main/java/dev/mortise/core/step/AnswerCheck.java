package dev.mortise.core.step;

import dev.mortise.api.Failure;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.fact.RunHeader;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads an answer as its question's type before it is accepted, since a schema says nothing of impossible dates or of what a
 * record's constructor refuses. If the type is not loaded here, the step finds out, and asks again.
 */
record AnswerCheck(Catalog catalog, OpenWait question) {
    private static final Set<String> ALWAYS_READABLE = Set.of(String.class.getName(), Boolean.class.getName());

    Optional<String> whyUnreadable(Supplier<RunHeader> run, JsonValue answer) {
        Optional<String> name = question.pause().audience().type().filter(type -> !ALWAYS_READABLE.contains(type));
        for (Origin origin : name.isEmpty() ? List.<Origin>of() : askers(run)) {
            Optional<Class<?>> type = inside(origin, () -> typeIn(origin, name.get()));
            if (type.isPresent()) {
                return inside(origin, () -> fault(origin, type.get(), answer));
            }
        }
        return Optional.empty();
    }

    /** Whose code may have asked: that of the modules that the run is pinned to, or a global hook. */
    private List<Origin> askers(Supplier<RunHeader> run) {
        Stream<Origin> globals = catalog.globals().hooks().values().stream()
                .flatMap(List::stream)
                .map(Extension::origin);
        try {
            RunHeader header = run.get();
            return Stream.concat(catalog.agent(header.agent(), header.originIds()).reach().stream(), globals)
                    .distinct()
                    .toList();
        } catch (Failure notHere) {
            return globals.distinct().toList();
        }
    }

    /** Two modules may each have a class of that name, which their schemas tell apart. */
    private Optional<Class<?>> typeIn(Origin origin, String name) throws ClassNotFoundException {
        Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        return question.schema().filter(origin.mapping().schemaOf(type)::equals).map(same -> type);
    }

    private static Optional<String> fault(Origin origin, Class<?> type, JsonValue answer) {
        try {
            origin.mapping().fromJson(answer, type);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static <T> Optional<T> inside(Origin origin, Callable<Optional<T>> code) {
        try {
            return origin.boundary().enter(code);
        } catch (Exception | LinkageError notInThisModule) {
            return Optional.empty();
        }
    }
}
