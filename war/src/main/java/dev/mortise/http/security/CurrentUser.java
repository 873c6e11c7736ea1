package dev.mortise.http.security;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.User;
import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;

/** The user of the current request. */
@RequestScoped
public class CurrentUser {
    private @Nullable User user;

    public User user() {
        return requireNonNull(user, "the request has not been authenticated");
    }

    void setUser(User user) {
        this.user = user;
    }
}
