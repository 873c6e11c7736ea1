package dev.mortise.core.store;

import dev.mortise.core.service.data.ModuleChange;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The module host's memory: which JARs are on offer, which versions are loaded, and the JARs by content hash. */
public final class ModuleStore {
    /** A JAR is written in parts, each in a commit of its own, so that a large one holds up no run's commit. */
    private static final int PART_BYTES = 1 << 20;

    private final Database database;

    public record Jar(String hash, String name, String version, boolean exports) {}

    public record Offer(
            Jar jar,
            String source,
            @Nullable String file,
            boolean spare,
            @Nullable String servedAs) {}

    /** @param needs the ids of the versions that it imports from */
    public record Version(String id, Jar jar, List<String> needs) {}

    /** @param global whether it had hooks or processors for every agent */
    public record LastActive(String hash, boolean global) {}

    /** @param lastActive by the module's name; absent from a store of format 1 */
    public record Contents(
            List<Offer> offers,
            List<Version> versions,
            @Nullable Map<String, LastActive> lastActive) {}

    /** @param revision grows with each change, by any node */
    public record Stored(long revision, Contents contents) {}

    public ModuleStore(Database database) {
        this.database = database;
    }

    public boolean isShared() {
        return database.isShared();
    }

    public long revision() {
        return database.read(sql -> sql.list("SELECT revision FROM mortise_modules", row -> row.getLong(1)))
                .get(0);
    }

    public Stored load() {
        return database.read(sql -> sql.list(
                        "SELECT revision, contents FROM mortise_modules",
                        row -> new Stored(
                                row.getLong(1),
                                Optional.ofNullable(row.getBytes(2))
                                        .map(stored -> Codec.decode(stored, Contents.class))
                                        .orElseGet(() -> new Contents(List.of(), List.of(), Map.of())))))
                .get(0);
    }

    /**
     * Replaces the contents, whole or not at all, unless they have changed since they were read. What that installs and removes is recorded with it.
     *
     * @param by who asked for the change
     * @param files JARs to store unless they are there, by hash
     * @param kept the hashes of all JARs to keep; every other is deleted
     */
    public boolean save(
            Stored before, Contents contents, @Nullable String by, Map<String, Path> files, Set<String> kept) {
        List<byte[]> changes = ModuleChange.between(before.contents().offers(), contents.offers(), by).stream()
                .map(Codec::encode)
                .toList();
        files.forEach(this::writeMissingParts);
        byte[] encoded = Codec.encode(contents);
        return database.write(sql -> {
            if (sql.update(
                            "UPDATE mortise_modules SET revision = revision + 1, contents = ? WHERE revision = ?",
                            encoded,
                            before.revision())
                    == 0) {
                return false;
            }
            for (byte[] change : changes) {
                sql.update("INSERT INTO mortise_module_changes (body) VALUES (?)", (Object) change);
            }
            for (String hash : sql.list("SELECT DISTINCT hash FROM mortise_jars", row -> row.getString(1))) {
                if (!kept.contains(hash)) {
                    sql.update("DELETE FROM mortise_jars WHERE hash = ?", hash);
                }
            }
            return true;
        });
    }

    /** Newest first. */
    public Page<ModuleChange> changes(Page.Request page) {
        return new PagedQuery("body", "mortise_module_changes")
                .newestFirst(database, page, row -> Codec.decode(row.getBytes(1), ModuleChange.class));
    }

    /** The hashes of all JARs that have ever been active. */
    public Set<String> everActive() {
        return Set.copyOf(database.read(sql -> sql.list(
                "SELECT body FROM mortise_module_changes",
                row -> Codec.decode(row.getBytes(1), ModuleChange.class).hash())));
    }

    public boolean has(String hash) {
        return partsOf(hash).contains(0);
    }

    /** Copies a kept JAR to a file. */
    public void fetch(String hash, Path file) {
        List<Integer> parts = partsOf(hash);
        if (!parts.contains(0)) {
            throw new IllegalStateException(
                    "The store has lost the module JAR " + hash + ". Restore it from a backup.");
        }
        try (OutputStream copy = Files.newOutputStream(file)) {
            for (int part : parts) {
                copy.write(database.read(sql -> sql.first(
                                "SELECT content FROM mortise_jars WHERE hash = ? AND part = ?",
                                row -> row.getBytes(1),
                                hash,
                                part))
                        .orElseThrow());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Integer> partsOf(String hash) {
        return database.read(sql ->
                sql.list("SELECT part FROM mortise_jars WHERE hash = ? ORDER BY part", row -> row.getInt(1), hash));
    }

    /** Part 0 is written last, so that it marks a JAR as whole. Another node may be writing the same parts. */
    private void writeMissingParts(String hash, Path file) {
        Set<Integer> present = Set.copyOf(partsOf(hash));
        try (SeekableByteChannel jar = Files.newByteChannel(file)) {
            for (int part = (int) (Math.max(0, jar.size() - 1) / PART_BYTES); part >= 0; part--) {
                if (!present.contains(part)) {
                    write(
                            hash,
                            part,
                            Channels.newInputStream(jar.position((long) part * PART_BYTES))
                                    .readNBytes(PART_BYTES));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(String hash, int part, byte[] content) {
        database.write(sql ->
                sql.update("INSERT INTO mortise_jars VALUES (?, ?, ?) ON CONFLICT DO NOTHING", hash, part, content));
    }
}
