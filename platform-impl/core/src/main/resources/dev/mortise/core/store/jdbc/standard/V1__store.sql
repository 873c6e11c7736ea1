-- One script for SQLite and PostgreSQL; the placeholders are the types in which they differ.
-- Times are microseconds since 1970. Text from users and models is JSON in a binary column.

-- The truth about a run: a row for each commit, whose facts are numbered from seq on.
CREATE TABLE mortise_journal (
    run_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    format INTEGER NOT NULL,
    written_at BIGINT NOT NULL,
    facts ${bytes} NOT NULL,
    PRIMARY KEY (run_id, seq)
);

-- What lists need, rewritten when a run's status or waits change. The ordinal is the order of arrival.
CREATE TABLE mortise_runs (
    ordinal ${serial},
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    session_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    status TEXT NOT NULL,
    lineup TEXT NOT NULL,
    request_key TEXT,
    request_hash TEXT,
    created_at BIGINT NOT NULL,
    ended_at BIGINT,
    summary ${bytes} NOT NULL
);
-- Of indexes that look equally good, SQLite takes the latest, so the more selective come later.
CREATE INDEX mortise_runs_by_owner ON mortise_runs (owner, ordinal);
CREATE INDEX mortise_runs_by_agent ON mortise_runs (agent, ordinal);
CREATE INDEX mortise_runs_by_lineup ON mortise_runs (lineup, ordinal);
CREATE INDEX mortise_runs_by_time ON mortise_runs (created_at);
CREATE INDEX mortise_runs_by_status ON mortise_runs (status, ordinal) WHERE status <> 'COMPLETED';
CREATE INDEX mortise_runs_by_session ON mortise_runs (session_id, owner, ordinal);
CREATE INDEX mortise_runs_unended ON mortise_runs (lineup) WHERE ended_at IS NULL;
CREATE UNIQUE INDEX mortise_runs_by_request ON mortise_runs (owner, request_key) WHERE request_key IS NOT NULL;

-- Each set of module versions that runs have been pinned to, by name and by id, one a line.
CREATE TABLE mortise_lineups (id TEXT PRIMARY KEY, modules TEXT NOT NULL, pins TEXT NOT NULL);

CREATE TABLE mortise_sessions (
    ordinal ${serial},
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (owner, id)
);
CREATE INDEX mortise_sessions_by_owner ON mortise_sessions (owner, ordinal);

-- What each ended run said in its session, and the session's state after it.
CREATE TABLE mortise_transcripts (
    owner TEXT NOT NULL,
    session_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    run_id TEXT NOT NULL,
    state ${bytes} NOT NULL,
    messages ${bytes} NOT NULL,
    PRIMARY KEY (owner, session_id, position)
);

CREATE TABLE mortise_waits (
    ordinal ${serial},
    run_id TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    roles TEXT NOT NULL,
    signal_key TEXT,
    expires_at BIGINT,
    body ${bytes} NOT NULL,
    UNIQUE (run_id, id)
);
CREATE INDEX mortise_waits_by_signal ON mortise_waits (signal_key, ordinal) WHERE signal_key IS NOT NULL;
CREATE INDEX mortise_waits_by_expiry ON mortise_waits (expires_at) WHERE expires_at IS NOT NULL;

-- Signals that no question has taken yet.
CREATE TABLE mortise_signals (
    ordinal ${serial},
    signal_key TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    body ${bytes} NOT NULL
);
CREATE INDEX mortise_signals_by_key ON mortise_signals (signal_key, ordinal);

-- Under a distributed scheduler: the runs whose workflows have not read their facts up to seq, and when to tell them again.
CREATE TABLE mortise_wakeups (run_id TEXT PRIMARY KEY, seq BIGINT NOT NULL, due_at BIGINT NOT NULL);
CREATE INDEX mortise_wakeups_by_time ON mortise_wakeups (due_at);

-- One row: the JARs on offer to the module host, and the versions that it has loaded.
CREATE TABLE mortise_modules (revision BIGINT NOT NULL, contents ${bytes});
INSERT INTO mortise_modules (revision) VALUES (0);

-- Who installed and removed what, written with the change itself.
CREATE TABLE mortise_module_changes (ordinal ${serial}, body ${bytes} NOT NULL);

CREATE TABLE mortise_jars (
    hash TEXT NOT NULL,
    part INTEGER NOT NULL,
    content ${bytes} NOT NULL,
    PRIMARY KEY (hash, part)
);

-- What modules keep. The scope is a user's name as a JSON string, or empty for what is shared.
CREATE TABLE mortise_storage (
    scope TEXT NOT NULL,
    module TEXT NOT NULL,
    item ${bytes} NOT NULL,
    value ${bytes} NOT NULL,
    PRIMARY KEY (scope, module, item)
);

-- One row. A crash leaves in_use set; the filler is rewritten to learn whether a store that failed takes writes again.
CREATE TABLE mortise_server (in_use INTEGER NOT NULL, scheduler TEXT NOT NULL, filler ${bytes});
INSERT INTO mortise_server (in_use, scheduler) VALUES (0, 'embedded');
