package dev.mortise.core.service.data;

import dev.mortise.api.Part;
import dev.mortise.api.StoredFile;
import dev.mortise.api.User;
import java.io.InputStream;

/** Writes and reads files for users who are known to have the right. It is thread-safe. */
public interface UserFiles {
    /** @throws Failure if the name or the type is wrong, or the content is past a limit or breaks off */
    StoredFile write(User owner, String name, String mediaType, InputStream content);

    /** Stores media that are given as bytes, once for all that are equal, and leaves any other as it is. */
    Part.Media stored(User owner, Part.Media media, boolean exported);

    /** Reading it throws a {@link Failure} once the file has gone. */
    InputStream open(StoredFile file);

    boolean exists(StoredFile file);
}
