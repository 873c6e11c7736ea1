package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Route;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.engine.events.RunObserver;
import dev.mortise.core.rig.OnRig;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Extension code takes its module's loader here by itself, since the rig's boundary sets nothing up. */
class ContextLoaderTest extends OnRig {
    private static final ModelRequest QUESTION =
            ModelRequest.builder().addMessage(Message.user("Well?")).build();

    private final ClassLoader platform = Thread.currentThread().getContextClassLoader();
    private final ClassLoader module = new ClassLoader(platform) {};
    private final List<ClassLoader> seen = new CopyOnWriteArrayList<>();

    /** The platform hands each try of a model to the executor, on the thread that asked for it. */
    @BeforeEach
    void watchWhereModelCallsBegin() {
        rig.module.model("asked", (request, context) -> ModelResponse.of("Yes."));
        rig.observer = (RunObserver) Proxy.newProxyInstance(
                platform, new Class<?>[] {RunObserver.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("carry")) {
                        seen.add(Thread.currentThread().getContextClassLoader());
                    }
                    return method.invoke(RunObserver.NONE, arguments);
                });
    }

    @Test
    void aRoutersModelCallIsMadeUnderThePlatformsLoader() {
        rig.module.agent(Agent.named("member"));
        rig.network(network -> network.agents("member").router(context -> inModule(() -> Route.finish(ask(context)))));

        assertCompleted(rig.run("Go."), "Yes.");
        assertThat(seen).containsOnly(platform);
    }

    @Test
    void soAreAHooksAndATools() {
        rig.module.bean("asking", 1, new Hook() {
            @Override
            public Message onInput(Message input, StepContext context) {
                return inModule(() -> input.withText(ask(context)));
            }
        });
        rig.module.tool("ask", (label, context) -> inModule(() -> ask(context)));
        rig.agent().model.then(calls(call("ask", "a")), "Done.");

        assertCompleted(rig.run("Go."), "Done.");
        assertThat(seen).hasSize(5).containsOnly(platform);
    }

    @Test
    void whatAnExtensionPassesToItsContextRunsUnderItsOwnLoader() throws Exception {
        var aborted = new CompletableFuture<ClassLoader>();
        var inOnce = new CompletableFuture<ClassLoader>();
        rig.module.tool(
                "hold",
                (label, context) -> inModule(() -> {
                    context.onAbort(
                            () -> aborted.complete(Thread.currentThread().getContextClassLoader()));
                    context.once(
                            "look",
                            Boolean.class,
                            () -> inOnce.complete(Thread.currentThread().getContextClassLoader()));
                    rig.log.add("held");
                    return aborted.join().toString();
                }));
        rig.agent().model.then(calls(call("hold", "a")));
        Run run = rig.start("Go.");

        assertThat(inOnce.get()).isSameAs(module);
        eventually(() -> rig.log.contains("held"));
        rig.runs().cancel(run.id());
        assertThat(aborted.get()).isSameAs(module);
    }

    private String ask(StepContext context) {
        String answer = context.generate("asked", QUESTION).text();
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(module);
        return answer;
    }

    private <T> T inModule(Callable<T> code) {
        try {
            return Boundary.withLoader(module).enter(code);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
