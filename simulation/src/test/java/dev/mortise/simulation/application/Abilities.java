package dev.mortise.simulation.application;

import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.rig.Definitions;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.World;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The shipped abilities, made without a container. Their classes are not public, hence the reflection. */
public record Abilities(World world) {
    public static final String NOTE = "notes_write_note";

    static final String PLAN = "plan_set_steps";

    Contribution contribution() {
        Object notes = create("notes.Notes");
        Object plan = create("plan.TaskPlan");
        Storage storage = proxy(
                Storage.class,
                (self, method, arguments) -> invoke(
                        world.rig.opened().moduleData().storageOf("abilities", Settings.of(Map.of())),
                        method,
                        arguments));
        Runs runs = proxy(Runs.class, (self, method, arguments) -> invoke(world.rig.runs(), method, arguments));
        var module = new Definitions("abilities", "1")
                .bean("notes", null, notes)
                .bean("plan", null, plan)
                .bean("redact", null, create("redact.Redaction", storage, runs))
                .bean("history", null, create("history.Compaction"))
                .bean("response-cache", null, create("cache.ResponseCache", runs))
                .bean("user-limit", null, create("limit.UserLimit", storage))
                .bean("self-check", null, create("review.ConfiguredSelfCheck", runsOfCheckers()));
        var tools = new Tools(world);
        tools.add(
                module,
                ToolSpec.named(NOTE).idempotent(true),
                (label, context) ->
                        call(notes, "write", label, "A finding.", context).withValue("Noted " + label));
        tools.add(
                module,
                ToolSpec.named(PLAN).idempotent(true),
                (label, context) -> call(plan, "set", List.of(label), context));
        return module.contribution();
    }

    private Runs runsOfCheckers() {
        return proxy(Runs.class, (self, as, user) -> pausing(world.rig.runs().as((User) user[0])));
    }

    /** The simulation learns of each checker's run, and goes on while a step waits for one. */
    private Runs pausing(Runs runs) {
        return proxy(Runs.class, (self, method, arguments) -> {
            if (method.getName().equals("await")) {
                KnownRun checker = world.runs.get((String) arguments[0]);
                world.scheduler()
                        .pauseUntil(checker.whole().id(), () -> checker.status().hasEnded());
            }
            try {
                return invoke(runs, method, arguments);
            } finally {
                if (arguments[0] instanceof RunRequest request) {
                    world.runs.discoverCheckerOf(world.runs.get(request.parent().orElseThrow()));
                }
            }
        });
    }

    private static Object create(String name, Object... arguments) {
        try {
            Constructor<?> constructor =
                    Class.forName("dev.mortise.abilities." + name).getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make the ability " + name, e);
        }
    }

    private static ToolResult call(Object bean, String name, Object... arguments) throws Exception {
        Method tool = Stream.of(bean.getClass().getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
        tool.setAccessible(true);
        return (ToolResult) invoke(bean, tool, arguments);
    }

    private static Object invoke(Object target, Method method, Object[] arguments) throws Exception {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
