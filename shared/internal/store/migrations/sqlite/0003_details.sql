-- This only adds, and each column has a default, so programs of schema 2 keep working.
ALTER TABLE dqs_imports ADD COLUMN error_reason TEXT NOT NULL DEFAULT ''
GO
-- JSON, as package ledger writes it. It is empty in a row of an earlier release.
ALTER TABLE dqs_imports ADD COLUMN details TEXT NOT NULL DEFAULT ''
GO
-- The id of the first import that rejected the rows which this one brings back.
ALTER TABLE dqs_imports ADD COLUMN fixes TEXT NOT NULL DEFAULT ''
GO
ALTER TABLE dqs_versions ADD COLUMN details TEXT NOT NULL DEFAULT ''
GO
-- JSON, kept only if the caller chose the id and so may ask again.
ALTER TABLE dqs_operations ADD COLUMN answer TEXT NOT NULL DEFAULT ''
GO
-- A table of its own, because the view shows every row of domain_values.
CREATE TABLE dqs_dismissed_values (
    domain_id   INTEGER NOT NULL,
    value_key   TEXT    NOT NULL,
    from_import INTEGER NOT NULL,
    to_import   INTEGER,
    value       TEXT    NOT NULL,
    PRIMARY KEY (domain_id, value_key, from_import)
) STRICT, WITHOUT ROWID
GO
ALTER TABLE dqs_imports ADD COLUMN values_dismissed INTEGER NOT NULL DEFAULT 0
GO
ALTER TABLE dqs_imports ADD COLUMN values_undismissed INTEGER NOT NULL DEFAULT 0
GO
ALTER TABLE dqs_imports ADD COLUMN rows_passed_over INTEGER NOT NULL DEFAULT 0
GO
-- Runs have no foreign key, so that recording one never waits for a row of the knowledge.
CREATE TABLE dqs_runs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    kb_id       INTEGER NOT NULL,
    name_key    TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    request_id  TEXT    NOT NULL,
    is_latest   INTEGER NOT NULL,
    recorded_at INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    is_draft    INTEGER NOT NULL,
    passed      INTEGER NOT NULL,
    failures    TEXT    NOT NULL,
    correct     INTEGER NOT NULL,
    corrected   INTEGER NOT NULL,
    unknown     INTEGER NOT NULL,
    suggested   INTEGER NOT NULL,
    invalid     INTEGER NOT NULL
) STRICT
GO
CREATE UNIQUE INDEX dqs_runs_by_request ON dqs_runs (kb_id, name_key, request_id)
GO
CREATE INDEX dqs_runs_by_name ON dqs_runs (kb_id, name_key, id)
GO
CREATE INDEX dqs_runs_latest ON dqs_runs (kb_id, is_latest, id)
GO
CREATE TABLE dqs_run_counts (
    run_id      INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    column_name TEXT    NOT NULL,
    domain      TEXT    NOT NULL,
    correct     INTEGER NOT NULL,
    corrected   INTEGER NOT NULL,
    unknown     INTEGER NOT NULL,
    suggested   INTEGER NOT NULL,
    invalid     INTEGER NOT NULL,
    blank       INTEGER NOT NULL,
    PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID
GO
CREATE VIEW dqs_run_columns AS
SELECT k.name AS knowledge_base, r.id AS run_id, r.name,
    strftime('%Y-%m-%dT%H:%M:%SZ', r.recorded_at / 1000, 'unixepoch') AS at, r.version, r.is_draft AS draft,
    r.correct + r.corrected + r.unknown + r.suggested + r.invalid AS "rows", r.passed,
    c.column_name, c.domain, c.correct, c.corrected, c.unknown AS new, c.suggested, c.invalid, c.blank
FROM dqs_runs r
JOIN dqs_knowledge_bases k ON k.id = r.kb_id
JOIN dqs_run_counts c ON c.run_id = r.id
GO
-- It holds cells of users' data. by_run is JSON: the cells of each run's name, of which cells is the sum.
CREATE TABLE dqs_queued_values (
    kb_id      INTEGER NOT NULL,
    domain_id  INTEGER NOT NULL,
    value_key  TEXT    NOT NULL,
    value      TEXT    NOT NULL,
    cells      INTEGER NOT NULL,
    by_run     TEXT    NOT NULL,
    seen_at    INTEGER NOT NULL,
    version    INTEGER NOT NULL,
    suggestion TEXT    NOT NULL,
    confidence TEXT    NOT NULL,
    original   TEXT    NOT NULL,
    PRIMARY KEY (kb_id, domain_id, value_key)
) STRICT, WITHOUT ROWID
GO
CREATE INDEX dqs_queued_values_by_cells ON dqs_queued_values (kb_id, domain_id, cells DESC, value_key)
GO
-- A set goes by its knowledge base's name, and its row outlasts a drop, so that no id is ever given out twice.
-- definition and weights are JSON, as package entityset writes them. A dropped set has neither.
CREATE TABLE dqs_entity_sets (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    kb_key         TEXT    NOT NULL,
    name_key       TEXT    NOT NULL,
    name           TEXT    NOT NULL,
    definition     TEXT    NOT NULL,
    weights        TEXT    NOT NULL,
    learned_from   INTEGER NOT NULL,
    records        INTEGER NOT NULL,
    entities       INTEGER NOT NULL,
    next_entity    INTEGER NOT NULL,
    next_record    INTEGER NOT NULL,
    last_change    INTEGER NOT NULL,
    revision       TEXT    NOT NULL,
    cells_revision TEXT    NOT NULL
) STRICT
GO
CREATE UNIQUE INDEX dqs_entity_sets_by_name ON dqs_entity_sets (kb_key, name_key)
GO
-- It holds cells of users' data.
CREATE TABLE dqs_entity_members (
    set_id     INTEGER NOT NULL,
    record_key TEXT    NOT NULL,
    entity_id  INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    cells      BLOB    NOT NULL,
    PRIMARY KEY (set_id, record_key)
) STRICT, WITHOUT ROWID
GO
CREATE INDEX dqs_entity_members_by_entity ON dqs_entity_members (set_id, entity_id)
GO
CREATE TABLE dqs_entity_successors (
    set_id    INTEGER NOT NULL,
    old_id    INTEGER NOT NULL,
    entity_id INTEGER NOT NULL,
    PRIMARY KEY (set_id, old_id)
) STRICT, WITHOUT ROWID
GO
CREATE INDEX dqs_entity_successors_by_entity ON dqs_entity_successors (set_id, entity_id)
GO
CREATE TABLE dqs_entity_changes (
    set_id     INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    actor      TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    old_id     INTEGER NOT NULL,
    entity_id  INTEGER NOT NULL,
    records    INTEGER NOT NULL,
    cause      TEXT    NOT NULL,
    key_a      TEXT    NOT NULL,
    key_b      TEXT    NOT NULL,
    PRIMARY KEY (set_id, number)
) STRICT, WITHOUT ROWID
GO
CREATE TABLE dqs_entity_decisions (
    set_id     INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    key_a      TEXT    NOT NULL,
    key_b      TEXT    NOT NULL,
    is_same    INTEGER NOT NULL,
    actor      TEXT    NOT NULL,
    decided_at INTEGER NOT NULL,
    PRIMARY KEY (set_id, number)
) STRICT, WITHOUT ROWID
GO
CREATE TABLE dqs_entity_doubts (
    set_id      INTEGER NOT NULL,
    entity_id   INTEGER NOT NULL,
    key_a       TEXT    NOT NULL,
    key_b       TEXT    NOT NULL,
    column_bits INTEGER NOT NULL,
    PRIMARY KEY (set_id, entity_id)
) STRICT, WITHOUT ROWID
GO
CREATE VIEW dqs_entity_records AS
SELECT k.name AS knowledge_base, s.name AS entity_set, m.record_key, m.entity_id
FROM dqs_entity_sets s
JOIN dqs_knowledge_bases k ON k.name_key = s.kb_key
JOIN dqs_entity_members m ON m.set_id = s.id
GO
CREATE VIEW dqs_entity_merges AS
SELECT k.name AS knowledge_base, s.name AS entity_set, m.old_id, m.entity_id
FROM dqs_entity_sets s
JOIN dqs_knowledge_bases k ON k.name_key = s.kb_key
JOIN dqs_entity_successors m ON m.set_id = s.id
GO
-- A fingerprint of what was asked for, so that an id cannot be used for something else. It may be empty.
ALTER TABLE dqs_operations ADD COLUMN request TEXT NOT NULL DEFAULT ''
GO
-- scope is JSON. expires_at is 0 for a token that lasts until it is revoked.
CREATE TABLE dqs_api_tokens (
    hash       TEXT    NOT NULL PRIMARY KEY,
    name_key   TEXT    NOT NULL UNIQUE,
    name       TEXT    NOT NULL,
    role       TEXT    NOT NULL,
    scope      TEXT    NOT NULL,
    created_by TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID
