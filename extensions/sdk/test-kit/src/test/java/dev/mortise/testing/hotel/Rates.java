package dev.mortise.testing.hotel;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "rates")
public interface Rates {
    record Rate(int euros) {}

    @GET
    @Path("rooms/{room}")
    Rate of(@PathParam("room") int room);
}
