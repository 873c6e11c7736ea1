package dev.mortise.http.security;

import dev.mortise.api.User;
import java.util.Optional;

/** Gives the holder of a verified token the id under which their runs and storage are kept. */
public interface UserIdResolver {
    User resolve(User named, String issuer, Optional<String> subject);
}
