package dev.mortise.it.agents;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Script;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AgentsIT {
    private static final String STORY = "{\"headline\":\"Thaw\",\"words\":90}";

    private final Client admin = Shared.admin();

    @BeforeAll
    static void installTheNewsroom() {
        Shared.admin()
                .upload(ModuleJar.named("newsroom").classes(NewsroomBeans.class))
                .expect(201);
    }

    @Test
    void aNetworkFollowsItsRouterToAStructuredAnswer() {
        Script script = Shared.model()
                .script(
                        call("news_search", "{}"),
                        say("Ice melts."),
                        say("{\"headline\":\"Thaw\",\"words\":\"many\"}"),
                        say(STORY));

        JsonObject run = admin.run("newsroom", script.input());

        assertThat(run.get("output")).as(run.toString()).hasToString(STORY);
        assertThat(run.getJsonObject("state").get("story")).hasToString(STORY);
        assertThat(script.request(1).results()).containsExactly("Nothing on file.");
        assertThat(script.request(2).body().toString()).contains("Ice melts.", "headline");
        assertThat(script.requests()).hasSize(4);
        assertThat(admin.get("/api/agents").list("agents"))
                .map(agent -> agent.getString("name") + " " + agent.getString("kind"))
                .contains("newsroom network", "news_editor agent");
    }

    @Test
    void aDelegateSeesOnlyItsTaskAndItsAnswerIsTheResult() {
        Script reporter = Shared.model().script(say("Ice melts."));
        Script chief = Shared.model()
                .script(call("news_reporter", "{\"input\":\"" + reporter.input() + "\"}"), say("Print it."));

        JsonObject run = admin.run("news_chief", chief.input());

        assertThat(run.getString("output")).isEqualTo("Print it.");
        assertThat(reporter.request(0).texts("user")).containsExactly(reporter.input());
        assertThat(chief.request(1).results()).containsExactly("Ice melts.");
        assertThat(run.getJsonObject("usage").getInt("modelCalls")).isEqualTo(3);
    }

    @Test
    void anImageAndAFileReachTheModel() {
        Script script = Shared.model().script(say("A map and a memo."));

        admin.run(Map.of(
                "agent",
                "news_reporter",
                "input",
                List.of(
                        Map.of("type", "text", "text", script.input()),
                        Map.of("type", "media", "mediaType", "image/png", "data", "AAEC"),
                        Map.of(
                                "type",
                                "media",
                                "mediaType",
                                "application/pdf",
                                "data",
                                "JVBERg==",
                                "name",
                                "备忘.pdf"))));

        List<JsonObject> messages = script.request(0).messages();
        JsonArray parts = messages.get(messages.size() - 1).getJsonArray("content");
        assertThat(parts.getValue("/1/image_url/url")).hasToString("\"data:image/png;base64,AAEC\"");
        assertThat(parts.getValue("/2/file"))
                .hasToString("{\"filename\":\"备忘.pdf\",\"file_data\":\"data:application/pdf;base64,JVBERg==\"}");
    }

    @Test
    void aYamlAgentGoesLiveFollowsAnEditAndOutlivesATypo() {
        save("news_guide.yaml", "\uFEFFName: news_guide\r\ninstruction: 你好 {reader?}.\r\ntools: news_search\r\n");
        eventually().until(() -> admin.agents().contains("news_guide"));
        assertThat(instructionsOfTheGuide()).endsWith("你好 Åse.");

        save("news_guide.yaml", "instruction: Farewell, {reader}.");
        eventually().until(() -> instructionsOfTheGuide().endsWith("Farewell, Åse."));

        save("news_guide.yaml", "name: news_guide\ninstructoin: Oops.");
        eventually()
                .untilAsserted(
                        () -> assertThat(admin.modules())
                                .map(module -> module.getString("error", ""))
                                .contains(
                                        "agents/news_guide.yaml, line 2: There is no key 'instructoin'. Did you mean 'instruction'?"));
        assertThat(instructionsOfTheGuide()).endsWith("Farewell, Åse.");
        admin.delete("/api/modules/news_guide.yaml");
        assertThat(admin.agents()).doesNotContain("news_guide");
    }

    @Test
    void aYamlNetworkRunsTheAgentsOfAModule() {
        save("news_line.yml", "agents: [news_reporter, news_editor]\nrouter: Sequence\n");
        eventually().until(() -> admin.agents().contains("news_line"));

        JsonObject run = admin.run(
                "news_line",
                Shared.model().script(say("Ice melts."), say(STORY)).input());

        assertThat(run.get("output")).as(run.toString()).hasToString(STORY);
    }

    private static void save(String file, String text) {
        Shared.server().drop("agents/" + file, text.getBytes(UTF_8));
    }

    private String instructionsOfTheGuide() {
        Script script = Shared.model().script(say("Hello."));
        admin.run(Map.of("agent", "news_guide", "input", script.input(), "state", Map.of("reader", "Åse")));
        return script.request(0).instructions();
    }

    /** It needs the WAR's own Jackson, which an application server's older one must not hide. */
    @Test
    void aToolTakesASealedType() {
        admin.upload(ModuleJar.named("till").sources("""
        import dev.mortise.api.*;
        @jakarta.inject.Singleton
        public class Till {
            public sealed interface Payment {}
            public record Card(String number) implements Payment {}
            public record Invoice(int days) implements Payment {}

            @Tool("Takes a payment")
            public String till_pay(Payment payment) { return payment.toString(); }

            @jakarta.enterprise.inject.Produces
            Agent agent() { return Agent.named("till").tools(Till.class).build(); }
        }""")).expect(201);
        Script script = Shared.model()
                .script(call("till_pay", "{\"payment\":{\"type\":\"Invoice\",\"days\":30}}"), say("Paid."));

        admin.run("till", script.input());

        assertThat(script.request(1).results()).containsExactly("Invoice[days=30]");
    }
}
