package dev.mortise.core.people;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.request;

import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.User;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.service.data.Page;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;

/** A rig whose runs belong to people. */
abstract class WithPeople extends OnRig {
    static final Page.Request ALL = Page.Request.first(999);

    Runs as(User user) {
        return rig.runs().as(user);
    }

    Run run(User user, String input) {
        return run(user, request(input));
    }

    Run run(User user, RunRequest.Builder request) {
        return rig.settled(as(user).start(request.build()));
    }

    Run answer(User user, Run run, JsonValue answer) {
        return rig.settled(as(user).answer(run.id(), run.waits().get(0).id(), answer));
    }

    Run ended(Run run) {
        eventually(() -> rig.runs().find(run.id()).orElseThrow().endedAt().isPresent());
        return rig.settled(run);
    }

    List<JsonObject> inbox(User user) {
        return rig.services().queries(user).waits(ALL).items();
    }

    List<String> audit(User reader) {
        return rig.services()
                .queries(reader)
                .audit(ALL)
                .map(entry -> entry.action() + " by " + entry.by())
                .items();
    }

    User signIn(User named, String subject) {
        return rig.services().users().signIn(named, "issuer", Optional.of(subject));
    }
}
