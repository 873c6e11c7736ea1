package dev.mortise.cdi;

import dev.mortise.core.catalog.BuiltInTools;
import dev.mortise.core.catalog.types.Mapping;
import dev.mortise.core.catalog.types.Schema;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.policy.GuardStatus;
import io.opentelemetry.context.Context;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Makes the first use of the libraries that a module's start or a call into a module can reach. They find their parts
 * through the context class loader once, and keep them: under a module's loader they would find the wrong ones.
 */
final class LibraryInitializer {
    /** Each holds a JSON-P provider or the schema validator in a static field. */
    private static final List<Class<?>> HOLDERS =
            List.of(Jsons.class, GuardStatus.class, Schema.class, BuiltInTools.class);

    private LibraryInitializer() {}

    /** Call it on a thread that has the application's context, before any module starts. */
    static void initialise() throws IllegalAccessException {
        for (Class<?> holder : HOLDERS) {
            MethodHandles.lookup().ensureInitialized(holder);
        }
        new Mapping().schemaOf(String.class);
        var unused = Context.current();
    }
}
