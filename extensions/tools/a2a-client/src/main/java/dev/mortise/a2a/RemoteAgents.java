package dev.mortise.a2a;

import dev.mortise.api.Agent;
import dev.mortise.api.AgentProvider;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.Runs;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Toolset;
import dev.mortise.api.ToolsetProvider;
import dev.mortise.api.Verdict;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes an agent of each {@code mortise.a2a.NAME.*} block. It has no model: a hook answers each round with a call of its
 * one tool, so the remote call is guarded, journaled and traced as any tool's is.
 */
@Singleton
final class RemoteAgents implements AgentProvider, ToolsetProvider {
    private static final String PREFIX = "a2a_";

    private final Runs runs;

    @Inject
    RemoteAgents(Runs runs) {
        this.runs = runs;
    }

    @Override
    public List<Agent> agents(Settings settings) {
        return names(settings)
                .map(name -> Agent.named(name)
                        .description(block(settings, name).get("description").orElse("A remote agent"))
                        .toolsets(PREFIX + name)
                        .hooks(new Forwarding(PREFIX + name))
                        .build())
                .toList();
    }

    @Override
    public Map<String, Toolset> toolsets(Settings settings) {
        return names(settings).collect(Collectors.toMap(name -> PREFIX + name, name -> {
            try {
                return new RemoteTaskToolset(PREFIX + name, new A2aClient(name, block(settings, name)), runs);
            } catch (IllegalArgumentException e) {
                return Toolset.unavailable(e.getMessage() + ".");
            }
        }));
    }

    private static Stream<String> names(Settings settings) {
        return settings.under("mortise.a2a").keys().stream()
                .map(key -> key.replaceFirst("\\..*", ""))
                .distinct();
    }

    private static Settings block(Settings settings, String name) {
        return settings.under("mortise.a2a").under(name);
    }

    /** Passes on what was said since this agent last spoke. A result that did not end the turn is a failure. */
    private record Forwarding(String tool) implements Hook {
        @Override
        public Verdict<ModelRequest, ModelResponse> beforeModel(ModelRequest request, StepContext context) {
            List<Message> messages = request.messages();
            for (Part.Result failed : messages.get(messages.size() - 1).parts(Part.Result.class)) {
                throw Failure.permanent("remote_failed", failed.result().text());
            }
            int from = messages.size();
            while (from > 0 && messages.get(from - 1).role() == Message.Role.USER) {
                from--;
            }
            String news = messages.stream().skip(from).map(Message::text).collect(Collectors.joining("\n\n"));
            JsonObject arguments = Json.createObjectBuilder()
                    .add(RemoteTaskToolset.MESSAGE, news.isEmpty() ? "Go on." : news)
                    .build();
            return Verdict.answer(ModelResponse.calling(ToolCall.of(tool, arguments)));
        }
    }
}
