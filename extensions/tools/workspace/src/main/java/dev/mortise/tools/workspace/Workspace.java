package dev.mortise.tools.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * A folder that paths cannot leave, by {@code ..}, from the top or through a link. A refusal is a {@link Failure} that
 * is written for the model.
 */
public final class Workspace {
    private final Path root;
    private final int maxFile;
    private final SymlinkSafeFiles files;

    Workspace(Path root, int maxFile) {
        this.root = root;
        this.maxFile = maxFile;
        this.files = new SymlinkSafeFiles(root);
    }

    /** The folder's real path. Commands may have left links in it, so reach its files through this class. */
    public Path root() {
        return root;
    }

    /** The whole of a UTF-8 file, with any byte order mark. */
    public String read(String path) {
        Path file = resolve(path);
        try {
            requireRegularFileIfPresent(file);
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytesOf(file))).toString();
        } catch (IOException e) {
            throw cannot("read", path, e);
        }
    }

    /** Makes or replaces a file, and the folders above it. A file that is replaced keeps its permissions. */
    public void write(String path, String text) {
        Path file = changeable(path, resolve(path));
        byte[] bytes = text.getBytes(UTF_8);
        try {
            requireWithinLimit(bytes.length);
            requireRegularFileIfPresent(file);
            Files.createDirectories(requireNonNull(file.getParent()));
            try (SeekableByteChannel channel = files.open(file, CREATE, WRITE)) {
                Channels.newOutputStream(channel).write(bytes);
                channel.truncate(bytes.length);
            }
        } catch (IOException e) {
            throw cannot("written", path, e);
        }
    }

    /** Deletes a file, or a link and not what it leads to. */
    public void delete(String path) {
        Path named = within(path);
        if (named.equals(root) || Files.isDirectory(entry(path, named), NOFOLLOW_LINKS)) {
            throw Failure.permanent(Failure.INVALID, "'" + path + "' cannot be deleted: it is a folder.");
        }
        try {
            files.delete(changeable(path, entry(path, named)));
        } catch (IOException e) {
            throw cannot("deleted", path, e);
        }
    }

    int maxFile() {
        return maxFile;
    }

    /** Where the path really leads. The file need not exist. */
    Path resolve(String path) {
        return real(path, within(path));
    }

    /** The path as the model is shown it. */
    String nameOf(Path file) {
        return root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
    }

    byte[] bytesOf(Path file) throws IOException {
        try (SeekableByteChannel channel = files.open(file, READ);
                InputStream content = Channels.newInputStream(channel)) {
            requireWithinLimit(channel.size());
            return content.readNBytes(maxFile);
        }
    }

    private Path within(String path) {
        try {
            Path named = root.resolve(path).normalize();
            if (!named.startsWith(root)) {
                throw outside(path);
            }
            return named;
        } catch (InvalidPathException e) {
            throw Failure.permanent(Failure.INVALID, "That is not a path: " + e.getReason() + ".");
        }
    }

    private Path entry(String path, Path named) {
        return real(path, requireNonNull(named.getParent())).resolve(named.getFileName());
    }

    private Path real(String path, Path named) {
        Path existing = named;
        while (!Files.exists(existing, NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        try {
            Path real = existing.toRealPath();
            if (real.startsWith(root)) {
                return real.resolve(existing.relativize(named));
            }
            throw outside(path);
        } catch (IOException e) {
            throw outside(path).causedBy(e);
        }
    }

    /** Git runs what its own folder tells it to, so a write there would be a command that nobody approved. */
    private Path changeable(String path, Path file) {
        for (Path name : root.relativize(file)) {
            if (name.toString().equalsIgnoreCase(".git")) {
                throw Failure.permanent(
                        Failure.FORBIDDEN, "'" + path + "' is one of Git's own files. Leave it to git.");
            }
        }
        return file;
    }

    private void requireWithinLimit(long size) throws IOException {
        if (size > maxFile) {
            throw new IOException(
                    "it has " + size + " bytes, and the limit is " + maxFile + " (mortise.workspace.max-file)");
        }
    }

    /** Opening a named pipe would block for good. */
    private static void requireRegularFileIfPresent(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException(Files.isDirectory(file) ? "it is a folder" : "it is not a regular file");
        }
    }

    /** The same words for both, so that they do not tell which files exist outside. */
    private static Failure outside(String path) {
        return Failure.permanent(
                Failure.FORBIDDEN, "'" + path + "' leads out of the workspace, or through a broken link.");
    }

    private static Failure cannot(String done, String path, IOException cause) {
        return Failure.permanent("'" + path + "' cannot be " + done + ": " + FileErrors.of(cause) + ".")
                .causedBy(cause);
    }
}
