package dev.mortise.core.unattended;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.StepContext;
import dev.mortise.api.StoredFile;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.api.Verdict;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

@OnEveryDatabase
class FilesTest extends OnRig {
    private static final User ANN = User.of("ann");
    private static final byte[] PHOTO = "photo ".repeat(200_000).getBytes(UTF_8);

    private StoredFile upload(byte[] content) {
        return rig.runs().as(ANN).upload("door.png", "image/png", new ByteArrayInputStream(content));
    }

    private Run send(User user, Part part) {
        return rig.settled(rig.runs()
                .as(user)
                .start(RunRequest.builder(Rig.AGENT, Message.of(Message.Role.USER, List.of(Part.text("Look"), part)))
                        .build()));
    }

    private long count(String query) {
        return rig.database().read(sql -> sql.number(query));
    }

    private boolean exists(StoredFile file) {
        return rig.opened().files().find(file.id()).isPresent();
    }

    @Test
    void theModelAndAToolReadAFileThatTheJournalOnlyNames() throws IOException {
        rig.module.tool(
                "measure", (label, context) -> context.files().get(0).open().readAllBytes().length);
        rig.agent().model.then(call("measure", "it"), "A door.");
        StoredFile file = upload(PHOTO);
        rig.crash();

        assertCompleted(send(ANN, Part.file(file)), "A door.");

        assertThat(rig.model.results()).containsExactly("1200000");
        assertThat(rig.model
                        .last()
                        .messages()
                        .get(0)
                        .parts(Part.Media.class)
                        .get(0)
                        .url())
                .isEqualTo(Part.media("image/png", PHOTO).url());
        assertThat(count("SELECT sum(length(facts)) FROM mortise_journal")).isLessThan(20_000);
    }

    @Test
    void inlineMediaIsKeptTheSameWayAndOnlyOnce() {
        rig.agent().model.then("A door.");

        send(ANN, Part.media("image/png", PHOTO));
        send(ANN, Part.media("image/png", PHOTO));

        assertThat(count("SELECT count(*) FROM mortise_files")).isOne();
        assertThat(count("SELECT sum(length(facts)) FROM mortise_journal")).isLessThan(20_000);
    }

    @Test
    void aFileIsItsOwners() {
        rig.agent();
        StoredFile file = upload(new byte[1]);

        for (User other : List.of(User.of("bob"), User.of("ann", User.ADMIN).inTenant("south"))) {
            assertRefused(() -> rig.runs().as(other).open(file.id()), Failure.NOT_FOUND);
            assertRefused(() -> send(other, Part.file(file)), Failure.NOT_FOUND);
        }
    }

    @Test
    void itGoesWithTheLastRunThatRefersToItOrWhenNoneEverDoes() {
        rig.agent().model.then("A door.");
        StoredFile used = upload(PHOTO);
        StoredFile unused = upload(PHOTO);
        Run run = send(ANN, Part.file(used));
        Run fork = rig.settled(rig.runs()
                .as(ANN)
                .fork(run.id(), rig.event(run, "input.accepted").seq()));

        rig.pass(Duration.ofDays(2));
        eventually(() -> !exists(unused));
        rig.erasure().deleteRun(run.id());
        assertThat(exists(used)).isTrue();
        rig.erasure().deleteRun(fork.id());

        assertThat(exists(used)).isFalse();
        assertThat(count("SELECT count(*) FROM mortise_file_pieces")).isZero();
    }

    @Test
    void whatPassesALimitLeavesNothingBehind() {
        rig.settings.putAll(Map.of("mortise.limits.file-size", "2MiB", "mortise.limits.user-files", "2MiB"));
        rig.agent();

        assertThatThrownBy(() -> upload(new byte[(2 << 20) + 1])).hasMessageContaining("mortise.limits.file-size");
        upload(PHOTO);
        assertThatThrownBy(() -> upload(PHOTO)).hasMessageContaining("mortise.limits.user-files");
        assertThat(count("SELECT count(*) FROM mortise_files")).isOne();
    }

    @Test
    void onlyTheTryThatSucceedsAttachesItsFile() throws IOException {
        rig.module.tool(ToolSpec.named("report").idempotent(true), Map.of("retry.delay", "PT0S"), (label, context) -> {
            rig.log.add(label);
            context.attach("try " + rig.log.size() + ".csv", "text/csv", "for the user".getBytes(UTF_8));
            if (rig.log.size() == 1) {
                throw Failure.retryable("Busy.");
            }
            return "Attached.";
        });
        rig.agent().model.then(call("report", "now"), "Here.");

        Run run = send(ANN, Part.text("please"));
        rig.crash();

        assertThat(rig.settled(run).files()).extracting(StoredFile::name).containsExactly("try 2.csv");
        assertThat(rig.runs().as(ANN).open(run.files().get(0).id())).hasContent("for the user");
        assertThat(rig.model.last().messages().toString()).doesNotContain("for the user");
    }

    @Test
    void aSessionGoesOnWithARemarkOnceRetentionHasTakenItsFile() {
        rig.settings.put("mortise.store.retention", "P30D");
        rig.module.bean("reading", 1, new Hook() {
            @Override
            public Verdict<ModelRequest, ModelResponse> beforeModel(ModelRequest request, StepContext context) {
                request.messages()
                        .forEach(message -> message.parts(Part.Media.class)
                                .forEach(media -> rig.log.add("" + media.url().length())));
                return Verdict.proceed(request);
            }
        });
        rig.agent().model.then("Seen.");
        StoredFile file = upload(PHOTO);
        String session = send(ANN, Part.file(file)).sessionId();
        Supplier<Run> again = () -> rig.settled(
                rig.runs().as(ANN).start(request("And now?").sessionId(session).build()));
        rig.pass(Duration.ofDays(20));
        assertCompleted(again.get(), "Seen.");

        rig.pass(Duration.ofDays(20));
        eventually(() -> !exists(file));

        assertCompleted(again.get(), "Seen.");
        assertThat(rig.model.last().messages().get(0).text()).contains("door.png", "has been erased");
    }

    @Test
    void aTextThatIsTooLongForTheModelIsLeftToItsTools() {
        rig.agent().model.then((Model) (request, context) -> {
            if (!request.messages().get(0).parts(Part.Media.class).isEmpty()) {
                throw Failure.permanent(Failure.CONTEXT_TOO_LONG, "Too many tokens.");
            }
            return ModelResponse.of("I will use a tool.");
        });

        assertCompleted(send(ANN, Part.media("text/csv", PHOTO)), "I will use a tool.");
    }
}
