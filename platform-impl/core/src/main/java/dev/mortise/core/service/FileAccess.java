package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.StoredFile;
import dev.mortise.api.User;
import dev.mortise.core.engine.StoredFiles;
import dev.mortise.core.json.MediaInMessages;
import dev.mortise.core.json.MessageText;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.store.FileStore;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The files that one user may read: their own or, for an admin, all of their tenant's. */
public record FileAccess(User user, FileStore store, StoredFiles files) {
    /** @param declaredSize lets a file that is too large be refused before it is read; negative if it is not known */
    public StoredFile upload(String name, String mediaType, long declaredSize, InputStream content) {
        files.requireWithinLimit(declaredSize);
        return files.write(user, name, mediaType, content);
    }

    /** @throws Failure if the user sees no such file */
    public StoredFile require(String id) {
        return find(
                id,
                owned -> Access.sees(
                        user, owned.owner(), Optional.of(owned.tenant()).filter(tenant -> !tenant.isEmpty())));
    }

    public InputStream open(StoredFile file) {
        return files.open(file);
    }

    /** Stores inline media, and gives each stored file as the store knows it. It must be the user's own, so that erasing them reaches it. */
    List<Message> resolved(List<Message> messages) {
        return MediaInMessages.replaced(
                messages,
                media -> media.file()
                        .map(given -> {
                            Part.Media own = Part.file(
                                    find(given.id(), owned -> owned.owner().equals(user.id())));
                            return media.name().isEmpty() ? own : own.withName(media.name());
                        })
                        .orElseGet(() -> files.stored(user, media, true)));
    }

    private StoredFile find(String id, Predicate<FileStore.Owned> allowed) {
        return Optional.of(id)
                .filter(Identifiers::isValid)
                .flatMap(store::find)
                .filter(allowed)
                .map(FileStore.Owned::file)
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND, "There is no file '" + MessageText.excerpt(id, 64) + "'."));
    }
}
