package dev.mortise.core.store;

import dev.mortise.api.StoredFile;
import dev.mortise.core.service.data.Page;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Users' files, in pieces. One that no run refers to expires, and any other goes with the last run that does. */
public interface FileStore {
    /** @param tenant empty if the owner has none */
    record Owned(StoredFile file, String owner, String tenant) {}

    /**
     * A file that is about to be written.
     *
     * @param digest is the same for inline media that are equal, and absent for other files
     * @param exported whether its owner's export names it. What a tool gives the model may be private
     */
    record Draft(Owned owned, @Nullable String digest, boolean exported, Instant expiresAt) {}

    void begin(Draft draft);

    /**
     * Adds a piece, the first being 0, and with the last makes the file readable.
     *
     * @param size of the file up to and with this piece
     */
    void append(Draft draft, int index, byte[] piece, long size, boolean last);

    /** The size of all that a user has, with the files that are still arriving. */
    long bytesOf(String owner);

    void discard(String id);

    /** Empty while it is being written. */
    Optional<Owned> find(String id);

    /** The owner's file with that digest, unless it expires before this time. */
    Optional<StoredFile> reuse(String owner, String digest, Instant until);

    /** Empty past the last one, and once the file has gone. */
    Optional<byte[]> piece(String id, int index);

    /** Oldest first. */
    Page<StoredFile> ownedBy(String owner, boolean all, Page.Request page);

    /** Erases some of the files that have expired, and says how many. */
    int eraseExpired(Instant now);
}
