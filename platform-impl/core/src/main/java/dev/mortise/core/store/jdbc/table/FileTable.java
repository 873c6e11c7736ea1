package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.api.StoredFile;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.FileStore;
import dev.mortise.core.store.FilesInFacts;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A row for each file, for each of its pieces, and for each run that refers to it. Whoever adds or removes a reference locks the file's row. */
public record FileTable(Database database) implements FileStore, Projection {
    private static final String COLUMNS = "id, name, media_type, size, owner, tenant";
    private static final String REFER = "INSERT INTO mortise_file_uses (run_id, file_id, inherited) VALUES (?, ?, ?)";
    private static final int ERASED_AT_ONCE = 20;

    @Override
    public Sql.Change project(Commit commit) {
        List<String> ids = commit.entries().stream()
                .flatMap(entry -> FilesInFacts.of(entry.fact()))
                .map(StoredFile::id)
                .distinct()
                .sorted()
                .toList();
        return ids.isEmpty()
                ? Sql.Change.NONE
                : sql -> {
                    for (String id : ids) {
                        refer(sql, commit.runId(), id, false);
                    }
                };
    }

    @Override
    public void begin(Draft draft) {
        Owned owned = draft.owned();
        database.change(sql -> sql.update(
                "INSERT INTO mortise_files (" + COLUMNS
                        + ", digest, exported, complete, expires_at) VALUES (?, ?, ?, 0, ?, ?, ?, ?, 0, ?)",
                owned.file().id(),
                owned.file().name(),
                owned.file().mediaType(),
                owned.owner(),
                owned.tenant(),
                draft.digest(),
                draft.exported() ? 1 : 0,
                draft.expiresAt()));
    }

    @Override
    public void append(Draft draft, int index, byte[] piece, long size, boolean last) {
        String id = draft.owned().file().id();
        database.writeOrRefuse(sql -> {
            if (sql.update("UPDATE mortise_files SET size = ?, complete = ? WHERE id = ?", size, last ? 1 : 0, id)
                    == 0) {
                throw Failure.permanent(Failure.CONFLICT, "The file was erased before all of it had arrived.");
            }
            return database.dialect()
                    .insertIfAbsent(
                            sql,
                            "INSERT INTO mortise_file_pieces (file_id, piece, content) VALUES (?, ?, ?)",
                            id,
                            index,
                            piece);
        });
    }

    @Override
    public long bytesOf(String owner) {
        return database.read(sql -> sql.number("SELECT sum(size) FROM mortise_files WHERE owner = ?", owner));
    }

    @Override
    public void discard(String id) {
        database.erase(sql -> erase(sql, id));
    }

    @Override
    public Optional<Owned> find(String id) {
        return database.read(sql -> sql.first(
                "SELECT " + COLUMNS + " FROM mortise_files WHERE id = ? AND complete = 1",
                row -> new Owned(read(row), row.getString(5), row.getString(6)),
                id));
    }

    @Override
    public Optional<StoredFile> reuse(String owner, String digest, Instant until) {
        return database.read(sql -> sql.first(
                "SELECT " + COLUMNS
                        + " FROM mortise_files WHERE owner = ? AND digest = ? AND complete = 1 AND (expires_at IS NULL OR expires_at > ?) LIMIT 1",
                FileTable::read,
                owner,
                digest,
                until));
    }

    @Override
    public Optional<byte[]> piece(String id, int index) {
        return database.read(sql -> sql.first(
                "SELECT content FROM mortise_file_pieces WHERE file_id = ? AND piece = ?",
                row -> row.getBytes(1),
                id,
                index));
    }

    @Override
    public Page<StoredFile> ownedBy(String owner, boolean all, Page.Request page) {
        return new PagedQuery(COLUMNS, "mortise_files", "ordinal")
                .where("complete = 1 AND owner = ?", owner)
                .where("exported = ?", all ? null : 1)
                .oldestFirst(database, page, FileTable::read);
    }

    @Override
    public int eraseExpired(Instant now) {
        List<String> expired = database.read(
                sql -> sql.texts("SELECT id FROM mortise_files WHERE expires_at <= ? LIMIT ?", now, ERASED_AT_ONCE));
        expired.forEach(id -> database.erase(sql -> eraseIfUnused(sql, id)));
        return expired.size();
    }

    /** Takes a run's references away, and erases each file that then has none. */
    public void release(Sql sql, String runId) throws SQLException {
        for (String id : sql.texts("SELECT file_id FROM mortise_file_uses WHERE run_id = ? ORDER BY file_id", runId)) {
            sql.update("DELETE FROM mortise_file_uses WHERE run_id = ? AND file_id = ?", runId, id);
            eraseIfUnused(sql, id);
        }
    }

    public void eraseAllOf(String owner) {
        database.read(sql -> sql.texts("SELECT id FROM mortise_files WHERE owner = ?", owner))
                .forEach(this::discard);
    }

    /** A fork keeps the files of the history that it was given. */
    void inherit(Sql sql, String forkId, SessionId from, long position) throws SQLException {
        for (String id : sql.texts("""
 SELECT DISTINCT u.file_id FROM mortise_file_uses u JOIN mortise_runs r ON r.id = u.run_id WHERE r.session_id = ? AND r.owner = ? AND (u.inherited = 1
   OR r.id IN (SELECT run_id FROM mortise_transcripts WHERE session_id = ? AND owner = ? AND position < ?)) ORDER BY u.file_id""", from.id(), from.owner(), from.id(), from.owner(), position)) {
            refer(sql, forkId, id, true);
        }
    }

    void require(Sql sql, String id) throws SQLException {
        if (!lock(sql, id)) {
            throw Failure.permanent(Failure.NOT_FOUND, "The file '" + id + "' has just been erased.");
        }
    }

    private void refer(Sql sql, String runId, String id, boolean inherited) throws SQLException {
        if (lock(sql, id) && database.dialect().insertIfAbsent(sql, REFER, runId, id, inherited ? 1 : 0)) {
            sql.update("UPDATE mortise_files SET expires_at = NULL WHERE id = ?", id);
        }
    }

    private boolean lock(Sql sql, String id) throws SQLException {
        return sql.exists(
                "SELECT 1 FROM mortise_files WHERE id = ?" + database.dialect().forUpdate(), id);
    }

    private void eraseIfUnused(Sql sql, String id) throws SQLException {
        if (lock(sql, id) && !sql.exists("SELECT 1 FROM mortise_file_uses WHERE file_id = ? LIMIT 1", id)) {
            erase(sql, id);
        }
    }

    private static void erase(Sql sql, String id) throws SQLException {
        sql.update("DELETE FROM mortise_files WHERE id = ?", id);
        sql.update("DELETE FROM mortise_file_pieces WHERE file_id = ?", id);
        sql.update("DELETE FROM mortise_file_uses WHERE file_id = ?", id);
    }

    private static StoredFile read(ResultSet row) throws SQLException {
        return new StoredFile(row.getString(1), row.getString(2), row.getString(3), row.getLong(4));
    }
}
