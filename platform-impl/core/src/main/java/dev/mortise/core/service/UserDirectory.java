package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.UserName;
import dev.mortise.core.store.Store;
import dev.mortise.core.store.UserStore;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says who owns what: a person is their issuer and subject, whatever they are called. */
public final class UserDirectory {
    private final Store store;

    UserDirectory(Store store) {
        this.store = store;
    }

    /**
     * The user with the id that belongs to this subject.
     *
     * @param subject absent if the token has none, and so only the name can tell people apart
     */
    public User signIn(User named, String issuer, Optional<String> subject) {
        String name = Identifiers.check("A user's name", named.name());
        String known = subject.map(given -> Identifiers.check("A token's subject", given))
                .orElse(" " + name);
        return named.withId(store.users().idOf(new UserStore.Identity(issuer, known, name)));
    }

    /**
     * The id of the person whom a caller means. By their own name, or by none, callers mean themselves.
     *
     * @return empty if it is not for the caller to know
     * @throws Failure if several people have had the name, and no subject says which is meant
     */
    Optional<String> idOf(@Nullable UserName meant, User caller) {
        if (meant == null) {
            return Optional.of(caller.id());
        }
        String name = Identifiers.check("A user's name", meant.name());
        String subject = meant.subject();
        boolean own = name.equals(caller.name());
        if (!Access.isAdmin(caller) || (own && subject == null)) {
            return Optional.of(caller.id()).filter(id -> own);
        }
        List<UserStore.Person> people = store.users().named(name).stream()
                .filter(person -> subject == null || subject.equals(person.subject()) || subject.equals(person.id()))
                .toList();
        if (people.size() > 1) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "Several people have had the name '" + name
                            + "'. Say which you mean by adding subject= with one of "
                            + people.stream()
                                    .map(person -> subject == null ? person.subject() : person.id())
                                    .toList() + ".");
        }
        // A name that nobody has signed in under is an id itself: a bean's user, or an owner from before ids.
        return people.stream()
                .map(UserStore.Person::id)
                .findFirst()
                .or(() -> Optional.of(name).filter(id -> subject == null || subject.equals(name)));
    }

    /** The id of a user whose data the caller asks for by name, which is for that user or an admin to do. */
    String requireIdOf(UserName meant, User caller) {
        if (!meant.name().equals(caller.name())) {
            Access.requireAdmin(caller);
        }
        return idOf(meant, caller)
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND, "Nobody with that subject has had the name '" + meant.name() + "'."));
    }
}
