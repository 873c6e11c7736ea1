package dev.mortise.api;

/**
 * A bean that keeps something about people outside {@link Storage}, such as in files or in a database of its own, and erases it with
 * them. It is called on one node, once the person's runs have gone. If it throws, or the server crashes, it is called again.
 */
public interface ErasureListener {
    /** @param userId as {@link User#id} gave it */
    void eraseUser(String userId) throws Exception;
}
