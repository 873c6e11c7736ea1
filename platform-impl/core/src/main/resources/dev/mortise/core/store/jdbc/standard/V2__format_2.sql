-- From here on an owner is a user's id, which for all that was stored before is their name.

-- The people who have signed in with a token, and the name that each last had.
CREATE TABLE mortise_users (
    id TEXT PRIMARY KEY,
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (issuer, subject)
);

-- Every name that each of them has signed in under.
CREATE TABLE mortise_user_names (name TEXT NOT NULL, user_id TEXT NOT NULL, PRIMARY KEY (name, user_id));

-- The run that this one is a part of.
ALTER TABLE mortise_runs ADD COLUMN parent_id TEXT;
CREATE INDEX mortise_runs_by_parent ON mortise_runs (parent_id) WHERE parent_id IS NOT NULL;

-- Grows with each erasure in the session, so that a node can tell that the history in its memory is out of date.
ALTER TABLE mortise_sessions ADD COLUMN erasures BIGINT NOT NULL DEFAULT 0;

-- What the run's caller set in state, and no step used.
ALTER TABLE mortise_transcripts ADD COLUMN unclaimed ${bytes};

-- The signals that were sent under an idempotency key.
CREATE TABLE mortise_signal_requests (
    owner TEXT NOT NULL,
    request_key TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    signal_ordinal BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (owner, request_key)
);
CREATE INDEX mortise_signal_requests_by_time ON mortise_signal_requests (created_at);
