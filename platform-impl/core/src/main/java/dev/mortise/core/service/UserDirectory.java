package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.store.jdbc.table.UserTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says who owns what: a person is their issuer and subject, whatever they are called. */
public final class UserDirectory {
    private final UserTable table;

    public UserDirectory(UserTable table) {
        this.table = table;
    }

    /**
     * The user with the id that belongs to this subject.
     *
     * @param subject absent if the token has none, and so only the name can tell people apart
     */
    public User signIn(User named, String issuer, Optional<String> subject) {
        String name = Identifiers.check("A user's name", named.name());
        return named.withId(table.idOf(new UserTable.SignIn(
                issuer,
                subject.map(given -> Identifiers.check("A token's subject", given))
                        .orElse(" " + name),
                name)));
    }

    /**
     * The id of the person whom a caller means by a name. By their own name, callers mean themselves.
     *
     * @return empty if it is not for the caller to know
     * @throws Failure if several people have had the name, and no subject says which is meant
     */
    public Optional<String> idOf(String name, @Nullable String subject, User caller) {
        boolean own = Identifiers.check("A user's name", name).equals(caller.name());
        if (!caller.hasRole(User.ADMIN) || (own && subject == null)) {
            return Optional.of(caller.id()).filter(id -> own);
        }
        List<UserTable.Person> people = table.named(name).stream()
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
                .map(UserTable.Person::id)
                .findFirst()
                .or(() -> Optional.of(name).filter(id -> subject == null || subject.equals(name)));
    }
}
