package dev.mortise.tools.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reaches a file below the root without following any link. A sandboxed process that is still running could swap a folder
 * for a link after its path was checked, so each folder is opened from the one above, where the system can do that.
 */
record SymlinkSafeFiles(Path root) {
    private interface Action<T> {
        T apply(SecureDirectoryStream<Path> folder, Path name) throws IOException;
    }

    SeekableByteChannel open(Path file, OpenOption... modes) throws IOException {
        Set<OpenOption> options = new HashSet<>(List.of(modes));
        options.add(NOFOLLOW_LINKS);
        try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
            return top instanceof SecureDirectoryStream<Path> secure
                    ? descend(secure, root.relativize(file), (folder, name) -> folder.newByteChannel(name, options))
                    : Files.newByteChannel(file, options);
        }
    }

    void delete(Path file) throws IOException {
        try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
            if (top instanceof SecureDirectoryStream<Path> secure) {
                descend(secure, root.relativize(file), (folder, name) -> {
                    folder.deleteFile(name);
                    return name;
                });
            } else {
                Files.delete(file);
            }
        }
    }

    private static <T> T descend(SecureDirectoryStream<Path> folder, Path rest, Action<T> action) throws IOException {
        if (rest.getNameCount() == 1) {
            return action.apply(folder, rest);
        }
        try (SecureDirectoryStream<Path> inner = folder.newDirectoryStream(rest.getName(0), NOFOLLOW_LINKS)) {
            return descend(inner, rest.subpath(1, rest.getNameCount()), action);
        }
    }
}
