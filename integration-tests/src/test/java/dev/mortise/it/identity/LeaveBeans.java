package dev.mortise.it.identity;

import dev.mortise.api.ActsAsUser;
import dev.mortise.api.Agent;
import dev.mortise.api.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** An agent whose tool calls another service as the user, after a wait. */
@ApplicationScoped
public class LeaveBeans {
    @RegisterRestClient(configKey = "hr")
    @ActsAsUser("hr")
    public interface Hr {
        @POST
        String book();
    }

    @Inject
    @RestClient
    Hr hr;

    @Tool(value = "Books leave", approval = true)
    public String book() {
        return hr.book();
    }

    @Produces
    Agent leave() {
        return Agent.named("leave").tools(LeaveBeans.class).build();
    }
}
