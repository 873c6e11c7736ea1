package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Files by the hash of their content. Each is written in parts, each in a commit of its own, so that a large one holds up no run. */
record BlobTable(Database database) {
    private static final int PART_BYTES = 1 << 20;

    boolean has(String hash) {
        return partsOf(hash).contains(0);
    }

    /** Part 0 is written last, so that it marks a file as whole. Another node may be writing the same parts. */
    void put(String hash, Path file) {
        Set<Integer> present = Set.copyOf(partsOf(hash));
        try (SeekableByteChannel source = Files.newByteChannel(file)) {
            for (int part = (int) (Math.max(0, source.size() - 1) / PART_BYTES); part >= 0; part--) {
                if (!present.contains(part)) {
                    put(
                            hash,
                            part,
                            Channels.newInputStream(source.position((long) part * PART_BYTES))
                                    .readNBytes(PART_BYTES));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void put(String hash, int part, byte[] content) {
        database.write(sql -> database.dialect()
                .insertIfAbsent(sql, "INSERT INTO mortise_jars VALUES (?, ?, ?)", hash, part, content));
    }

    void copyTo(String hash, Path file) {
        try (OutputStream copy = Files.newOutputStream(file)) {
            for (int part : partsOf(hash)) {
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

    void retain(Sql sql, Set<String> hashes) throws SQLException {
        for (String hash : sql.texts("SELECT DISTINCT hash FROM mortise_jars")) {
            if (!hashes.contains(hash)) {
                sql.update("DELETE FROM mortise_jars WHERE hash = ?", hash);
            }
        }
    }

    private List<Integer> partsOf(String hash) {
        return database.read(sql ->
                sql.list("SELECT part FROM mortise_jars WHERE hash = ? ORDER BY part", row -> row.getInt(1), hash));
    }
}
