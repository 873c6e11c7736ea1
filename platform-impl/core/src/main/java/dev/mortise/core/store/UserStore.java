package dev.mortise.core.store;

import java.util.List;

/**
 * Gives each person who signs in an id that follows their issuer and subject. The first to sign in under a name gets that name
 * as their id, and so all that is stored under it. Anyone who has the name later gets a random one.
 */
public interface UserStore {
    record Identity(String issuer, String subject, String name) {}

    record Person(String id, String subject) {}

    /** Registers the person, and the name, if they are new. */
    String idOf(Identity who);

    /** Everybody who has signed in under a name. */
    List<Person> named(String name);
}
