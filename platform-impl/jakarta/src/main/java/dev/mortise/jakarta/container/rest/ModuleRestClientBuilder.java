package dev.mortise.jakarta.container.rest;

import dev.mortise.api.ActsAsUser;
import dev.mortise.jakarta.server.DeploymentProblem;
import java.net.URI;
import java.net.URL;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HostnameVerifier;
import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.client.jaxrs.ClientHttpEngine;
import org.jboss.resteasy.microprofile.client.RestClientBuilderImpl;
import org.jspecify.annotations.Nullable;

/** Builds clients whose asynchronous calls run on the module's executor, and so keep its trace and its abort scope. */
final class ModuleRestClientBuilder extends RestClientBuilderImpl {
    private boolean hasAddress;
    private boolean followsRedirects;

    ModuleRestClientBuilder() {
        ModuleBeans.find(Executor.class).ifPresent(executor -> executorService(new Borrowed(executor)));
    }

    @Override
    public RestClientBuilder baseUrl(URL url) {
        hasAddress = true;
        return super.baseUrl(url);
    }

    @Override
    public RestClientBuilder baseUri(URI uri) {
        hasAddress = true;
        return super.baseUri(uri);
    }

    @Override
    public RestClientBuilder followRedirects(boolean follows) {
        followsRedirects = follows;
        return super.followRedirects(follows);
    }

    @Override
    public RestClientBuilder hostnameVerifier(HostnameVerifier verifier) {
        throw new DeploymentProblem(
                "A Rest Client cannot have a host name verifier. Give the service a certificate for its name.");
    }

    @Override
    public <T> T build(Class<T> type, @Nullable ClientHttpEngine engine) {
        RegisterRestClient registered = type.getAnnotation(RegisterRestClient.class);
        if (!hasAddress && registered != null) {
            throw new IllegalStateException("The Rest Client " + type.getName() + " has no address. Set "
                    + (registered.configKey().isEmpty() ? type.getName() : registered.configKey()) + "/mp-rest/url.");
        }
        ActsAsUser acting = type.getAnnotation(ActsAsUser.class);
        if (acting != null && followsRedirects) {
            throw new IllegalStateException("The Rest Client " + type.getName()
                    + " acts as the user, so it cannot follow redirects: they could take the token elsewhere.");
        } else if (acting != null) {
            register(new UserTokenFilter(type.getName(), acting.value()));
        }
        return super.build(type, engine);
    }

    /** The executor is the server's, and closing a client does not stop it. */
    private static final class Borrowed extends AbstractExecutorService {
        private final Executor executor;

        Borrowed(Executor executor) {
            this.executor = executor;
        }

        @Override
        public void execute(Runnable task) {
            executor.execute(task);
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
