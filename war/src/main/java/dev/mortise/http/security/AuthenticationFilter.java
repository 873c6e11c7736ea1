package dev.mortise.http.security;

import static java.util.Objects.requireNonNull;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import org.jspecify.annotations.Nullable;

/** Runs before routing, so that no route under {@code /api} can be left open by mistake. */
@Provider
@PreMatching
@Priority(Priorities.AUTHENTICATION)
@ApplicationScoped
public class AuthenticationFilter implements ContainerRequestFilter {
    @Inject
    BearerAuthenticator authenticator;

    @Inject
    CurrentUser caller;

    @Context
    @Nullable
    HttpServletRequest servletRequest;

    @Override
    public void filter(ContainerRequestContext request) {
        caller.setUser(authenticator.callerOf(requireNonNull(servletRequest)));
    }
}
