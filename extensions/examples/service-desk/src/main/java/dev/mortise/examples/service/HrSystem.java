package dev.mortise.examples.service;

import dev.mortise.api.ActsAsUser;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** The HR system decides by the token whose record it gives, so no model can ask for somebody else's. */
@RegisterRestClient(configKey = "hr")
@ActsAsUser("hr")
public interface HrSystem {
    @GET
    @Path("my-record")
    String ownRecord();
}
