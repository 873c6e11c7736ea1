package dev.mortise.cli.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.cli.config.ServerAddress;
import dev.mortise.cli.config.ServerHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Liberty keeps the configuration of its last start, and reads it again only if a file is newer. So it misses that
 * another file is to be included, as for TLS, or that one was removed or replaced by an older copy.
 */
public final class LibertyCache {
    private LibertyCache() {}

    /** Empties the cache, unless it was made from the same address and files. A start without it is slower. */
    public static void dropIfStale(ServerHome home, ServerAddress address, Path distribution)
            throws IOException, NoSuchAlgorithmException {
        Path output = Files.createDirectories(home.path().resolve("data/liberty"));
        Path digestFile = output.resolve("made-from");
        String now = digest(home, address, distribution);
        if (!Files.exists(digestFile)
                || !Files.readString(digestFile, ISO_8859_1).equals(now)) {
            Files.deleteIfExists(digestFile);
            HomeLock.deleteContents(Files.createDirectories(output.resolve("mortise/workarea")));
            Files.writeString(digestFile, now);
        }
    }

    private static String digest(ServerHome home, ServerAddress address, Path distribution)
            throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(List.of(address.uri(), address.host(), home.path(), distribution)
                .toString()
                .getBytes(UTF_8));
        try (Stream<Path> shipped = Files.list(distribution.resolve("wlp/usr/servers/mortise"))) {
            for (Path file : Stream.concat(
                            shipped.sorted(), Stream.of(home.path().resolve("server.xml")))
                    .filter(Files::isRegularFile)
                    .toList()) {
                digest.update(Files.readAllBytes(file));
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
