package dev.mortise.modules;

import dev.mortise.core.catalog.Origin;
import dev.mortise.core.journal.ModuleStore;
import dev.mortise.modules.yaml.YamlAwareFramework;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The host's own copies of JARs and agent files, by content hash. Nobody changes these under it, as they may the home's. */
final class ArchiveCache {
    private static final int LONGEST_MANIFEST = 16 << 20;

    private final Path folder;
    private final HostSettings settings;
    private final Set<String> present = new HashSet<>();

    /** A JAR on disk that has not been looked at. */
    record Received(Path path, String hash) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            Files.deleteIfExists(path);
        }
    }

    ArchiveCache(Path folder, HostSettings settings) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.settings = settings;
    }

    /** Unlike the other methods, this may be called at any time, so that a slow sender holds up nobody. */
    Received receive(InputStream jar) throws IOException {
        return receive(jar, "JAR", settings.packedLimit(), HostSettings.PACKED_LIMIT);
    }

    private Received receive(InputStream content, String kind, long limit, String limitKey) throws IOException {
        Path path = Files.createTempFile(folder, "incoming", ".part");
        MessageDigest digest = sha256();
        try (OutputStream copy = Files.newOutputStream(path)) {
            Supplier<ModuleRefused> refusal = () -> new ModuleRefused(
                    List.of("The " + kind + " is larger than " + HostSettings.size(limit)
                            + ". Make it smaller, or raise " + limitKey + "."),
                    true);
            new ByteLimit(limit, refusal)
                    .meter(new DigestInputStream(content, digest))
                    .transferTo(copy);
        } catch (IOException | RuntimeException e) {
            Files.delete(path);
            throw e;
        }
        return new Received(path, HexFormat.of().formatHex(digest.digest()));
    }

    /** @throws ModuleRefused if it is no sound JAR */
    ModuleArchive admit(Received jar, @Nullable String fileName) throws IOException {
        ModuleArchive archive;
        boolean hasManifest;
        try (var zip = new ZipFile(jar.path().toFile())) {
            Attributes headers = headers(zip);
            var check = new JarVerifier(zip, headers, settings.unpackedLimit());
            var naming = new JarCoordinates(zip, headers, fileName, check.firstClasses());
            archive = new ModuleArchive(jar.hash(), naming.name(), naming.version(), exports(headers));
            if (archive.name().equals(Origin.APPLICATION)) {
                throw new ModuleRefused("The name '" + archive.name()
                        + "' stands for the server's own beans. Give the JAR another name or Bundle-SymbolicName.");
            }
            hasManifest = zip.getEntry(JarFile.MANIFEST_NAME) != null;
        } catch (ZipException | EOFException e) {
            throw new ModuleRefused(
                    "It is not a JAR, or not a whole one (" + e.getMessage() + "). Build it or copy it again.");
        }
        if (!present.contains(jar.hash())) {
            if (!hasManifest) {
                addManifest(jar.path());
            }
            Files.move(jar.path(), path(jar.hash()), StandardCopyOption.REPLACE_EXISTING);
            present.add(jar.hash());
        }
        return archive;
    }

    ModuleArchive read(InputStream jar, String fileName) throws IOException {
        if (YamlAwareFramework.isOne(fileName)) {
            return readYaml(jar, fileName);
        }
        try (jar;
                Received received = receive(jar)) {
            return admit(received, fileName);
        }
    }

    /** The file names the module. The ending stays on the hash, which is all that tells the kind after a restart. */
    private ModuleArchive readYaml(InputStream text, String fileName) throws IOException {
        try (text;
                Received received = receive(text, "file", settings.agentFileLimit(), HostSettings.AGENT_FILE_LIMIT)) {
            var archive = new ModuleArchive(
                    received.hash() + ".yaml", fileName, received.hash().substring(0, 8), false);
            if (!present.contains(archive.hash())) {
                Files.move(received.path(), path(archive.hash()), StandardCopyOption.REPLACE_EXISTING);
                present.add(archive.hash());
            }
            return archive;
        }
    }

    /** Makes sure that there is a copy of a JAR that was admitted before a restart. */
    void fetch(ModuleArchive archive, ModuleStore store) {
        if (!present.contains(archive.hash())) {
            store.fetch(archive.hash(), path(archive.hash()));
            present.add(archive.hash());
        }
    }

    Path path(String hash) {
        return folder.resolve(YamlAwareFramework.isOne(hash) ? hash : hash + ".jar");
    }

    /** The main attributes of its manifest; an agent file has none. */
    Attributes headers(ModuleArchive archive) throws IOException {
        if (YamlAwareFramework.isOne(archive.hash())) {
            return new Attributes();
        }
        try (var zip = new ZipFile(path(archive.hash()).toFile())) {
            return headers(zip);
        }
    }

    boolean has(ModuleArchive archive) {
        return present.contains(archive.hash());
    }

    void retain(Set<String> hashes) throws IOException {
        for (String hash : List.copyOf(present)) {
            if (!hashes.contains(hash)) {
                Files.deleteIfExists(path(hash));
                present.remove(hash);
            }
        }
    }

    static Attributes headers(ZipFile jar) throws IOException {
        ZipEntry entry = jar.getEntry(JarFile.MANIFEST_NAME);
        if (entry == null) {
            return new Attributes();
        }
        try (InputStream text = jar.getInputStream(entry)) {
            // Without a final line break, the last header would be dropped without a word.
            return new Manifest(new SequenceInputStream(
                            new ByteArrayInputStream(text.readNBytes(LONGEST_MANIFEST)),
                            new ByteArrayInputStream(new byte[] {'\n'})))
                    .getMainAttributes();
        } catch (IOException e) {
            throw new ModuleRefused("Its " + JarFile.MANIFEST_NAME + " cannot be read (" + e.getMessage()
                    + "). Each line must be 'Name: value', with no byte order mark before the first.");
        }
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    private static boolean exports(Attributes headers) {
        return headers.getValue("Export-Package") != null || headers.getValue("Provide-Capability") != null;
    }

    /** The framework takes a JAR without OSGi headers as it is, but not one without a manifest. */
    private static void addManifest(Path jar) throws IOException {
        try (FileSystem content = FileSystems.newFileSystem(jar)) {
            // Two nodes may store parts of one JAR at once, so both must make the same bytes of it.
            FileTime fixed = FileTime.from(Instant.EPOCH);
            Path folder = content.getPath("META-INF");
            if (Files.notExists(folder)) {
                Files.setLastModifiedTime(Files.createDirectory(folder), fixed);
            }
            Files.setLastModifiedTime(
                    Files.writeString(content.getPath(JarFile.MANIFEST_NAME), "Manifest-Version: 1.0\n"), fixed);
        }
    }
}
