-- This only adds, and each column has a default, so programs of schema 2 keep working.
ALTER TABLE dqs.imports ADD error_reason nvarchar(64) NOT NULL DEFAULT N''
GO
-- JSON, as package ledger writes it. It is empty in a row of an earlier release.
ALTER TABLE dqs.imports ADD details nvarchar(max) NOT NULL DEFAULT N''
GO
-- The id of the first import that rejected the rows which this one brings back.
ALTER TABLE dqs.imports ADD fixes nvarchar(64) COLLATE Latin1_General_100_BIN2 NOT NULL DEFAULT N''
GO
ALTER TABLE dqs.versions ADD details nvarchar(max) NOT NULL DEFAULT N''
GO
-- JSON, kept only if the caller chose the id and so may ask again.
ALTER TABLE dqs.operations ADD answer nvarchar(max) NOT NULL DEFAULT N''
GO
-- A table of its own, because the view shows every row of domain_values.
CREATE TABLE dqs.dismissed_values (
    domain_id   int           NOT NULL,
    value_key   nvarchar(400) COLLATE Latin1_General_100_BIN2 NOT NULL,
    from_import int           NOT NULL,
    to_import   int           NULL,
    value       nvarchar(400) NOT NULL,
    PRIMARY KEY (domain_id, value_key, from_import)
)
GO
ALTER TABLE dqs.imports ADD values_dismissed int NOT NULL DEFAULT 0
GO
ALTER TABLE dqs.imports ADD values_undismissed int NOT NULL DEFAULT 0
GO
ALTER TABLE dqs.imports ADD rows_passed_over int NOT NULL DEFAULT 0
GO
-- Runs have no foreign key, so that recording one never waits for a row of the knowledge.
CREATE TABLE dqs.runs (
    id          int IDENTITY  NOT NULL PRIMARY KEY,
    kb_id       int           NOT NULL,
    name_key    nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    name        nvarchar(128) NOT NULL,
    request_id  nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    is_latest   bit           NOT NULL,
    recorded_at bigint        NOT NULL,
    version     int           NOT NULL,
    is_draft    bit           NOT NULL,
    passed      bit           NOT NULL,
    failures    nvarchar(max) NOT NULL,
    correct     bigint        NOT NULL,
    corrected   bigint        NOT NULL,
    unknown     bigint        NOT NULL,
    suggested   bigint        NOT NULL,
    invalid     bigint        NOT NULL
)
GO
CREATE UNIQUE INDEX runs_by_request ON dqs.runs (kb_id, name_key, request_id)
GO
CREATE INDEX runs_by_name ON dqs.runs (kb_id, name_key, id)
GO
CREATE INDEX runs_latest ON dqs.runs (kb_id, is_latest, id)
GO
CREATE TABLE dqs.run_counts (
    run_id      int           NOT NULL,
    position    int           NOT NULL,
    column_name nvarchar(max) NOT NULL,
    domain      nvarchar(max) NOT NULL,
    correct     bigint        NOT NULL,
    corrected   bigint        NOT NULL,
    unknown     bigint        NOT NULL,
    suggested   bigint        NOT NULL,
    invalid     bigint        NOT NULL,
    blank       bigint        NOT NULL,
    PRIMARY KEY (run_id, position)
)
GO
-- DATEADD takes only an int, which the seconds since 1970 outgrow in 2038.
CREATE VIEW dqs.run_columns AS
SELECT k.name AS knowledge_base, r.id AS run_id, r.name,
    DATEADD(second, CAST(r.recorded_at / 1000 % 86400 AS int),
        DATEADD(day, CAST(r.recorded_at / 86400000 AS int), CAST('1970-01-01' AS datetime2(0)))) AS [at],
    r.version, r.is_draft AS draft, r.correct + r.corrected + r.unknown + r.suggested + r.invalid AS [rows], r.passed,
    c.column_name, c.domain, c.correct, c.corrected, c.unknown AS [new], c.suggested, c.invalid, c.blank
FROM dqs.runs r
JOIN dqs.knowledge_bases k ON k.id = r.kb_id
JOIN dqs.run_counts c ON c.run_id = r.id
GO
-- It holds cells of users' data. by_run is JSON: the cells of each run's name, of which cells is the sum.
CREATE TABLE dqs.queued_values (
    kb_id      int           NOT NULL,
    domain_id  int           NOT NULL,
    value_key  nvarchar(400) COLLATE Latin1_General_100_BIN2 NOT NULL,
    value      nvarchar(400) NOT NULL,
    cells      bigint        NOT NULL,
    by_run     nvarchar(max) NOT NULL,
    seen_at    bigint        NOT NULL,
    version    int           NOT NULL,
    suggestion nvarchar(400) NOT NULL,
    confidence nvarchar(16)  NOT NULL,
    original   nvarchar(400) NOT NULL,
    PRIMARY KEY (kb_id, domain_id, value_key)
)
GO
CREATE INDEX queued_values_by_cells ON dqs.queued_values (kb_id, domain_id, cells DESC, value_key)
GO
-- A set goes by its knowledge base's name, and its row outlasts a drop, so that no id is ever given out twice.
-- definition and weights are JSON, as package entityset writes them. A dropped set has neither.
CREATE TABLE dqs.entity_sets (
    id             int IDENTITY  NOT NULL PRIMARY KEY,
    kb_key         nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    name_key       nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    name           nvarchar(128) NOT NULL,
    definition     nvarchar(max) NOT NULL,
    weights        nvarchar(max) NOT NULL,
    learned_from   int           NOT NULL,
    records        int           NOT NULL,
    entities       int           NOT NULL,
    next_entity    bigint        NOT NULL,
    next_record    bigint        NOT NULL,
    last_change    bigint        NOT NULL,
    revision       nvarchar(64)  NOT NULL,
    cells_revision nvarchar(64)  NOT NULL
)
GO
CREATE UNIQUE INDEX entity_sets_by_name ON dqs.entity_sets (kb_key, name_key)
GO
-- It holds cells of users' data.
CREATE TABLE dqs.entity_members (
    set_id     int            NOT NULL,
    record_key nvarchar(400) COLLATE Latin1_General_100_BIN2 NOT NULL,
    entity_id  bigint         NOT NULL,
    number     bigint         NOT NULL,
    cells      varbinary(max) NOT NULL,
    PRIMARY KEY (set_id, record_key)
)
GO
CREATE INDEX entity_members_by_entity ON dqs.entity_members (entity_id, set_id)
GO
CREATE TABLE dqs.entity_successors (
    set_id    int    NOT NULL,
    old_id    bigint NOT NULL,
    entity_id bigint NOT NULL,
    PRIMARY KEY (set_id, old_id)
)
GO
CREATE INDEX entity_successors_by_entity ON dqs.entity_successors (entity_id, set_id)
GO
CREATE TABLE dqs.entity_changes (
    set_id     int           NOT NULL,
    number     bigint        NOT NULL,
    changed_at bigint        NOT NULL,
    actor      nvarchar(max) NOT NULL,
    kind       nvarchar(16)  NOT NULL,
    old_id     bigint        NOT NULL,
    entity_id  bigint        NOT NULL,
    records    int           NOT NULL,
    cause      nvarchar(16)  NOT NULL,
    key_a      nvarchar(400) NOT NULL,
    key_b      nvarchar(400) NOT NULL,
    PRIMARY KEY (set_id, number)
)
GO
CREATE TABLE dqs.entity_decisions (
    set_id     int           NOT NULL,
    number     bigint        NOT NULL,
    key_a      nvarchar(400) NOT NULL,
    key_b      nvarchar(400) NOT NULL,
    is_same    bit           NOT NULL,
    actor      nvarchar(max) NOT NULL,
    decided_at bigint        NOT NULL,
    PRIMARY KEY (set_id, number)
)
GO
CREATE TABLE dqs.entity_doubts (
    set_id      int           NOT NULL,
    entity_id   bigint        NOT NULL,
    key_a       nvarchar(400) NOT NULL,
    key_b       nvarchar(400) NOT NULL,
    column_bits int           NOT NULL,
    PRIMARY KEY (set_id, entity_id)
)
GO
CREATE VIEW dqs.entity_records AS
SELECT k.name AS knowledge_base, s.name AS entity_set, m.record_key, m.entity_id
FROM dqs.entity_sets s
JOIN dqs.knowledge_bases k ON k.name_key = s.kb_key
JOIN dqs.entity_members m ON m.set_id = s.id
GO
CREATE VIEW dqs.entity_merges AS
SELECT k.name AS knowledge_base, s.name AS entity_set, m.old_id, m.entity_id
FROM dqs.entity_sets s
JOIN dqs.knowledge_bases k ON k.name_key = s.kb_key
JOIN dqs.entity_successors m ON m.set_id = s.id
GO
-- A fingerprint of what was asked for, so that an id cannot be used for something else. It may be empty.
ALTER TABLE dqs.operations ADD request nvarchar(64) NOT NULL DEFAULT N''
GO
-- scope is JSON. expires_at is 0 for a token that lasts until it is revoked.
CREATE TABLE dqs.api_tokens (
    hash       nvarchar(64)  COLLATE Latin1_General_100_BIN2 NOT NULL PRIMARY KEY,
    name_key   nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL UNIQUE,
    name       nvarchar(128) NOT NULL,
    role       nvarchar(16)  NOT NULL,
    scope      nvarchar(max) NOT NULL,
    created_by nvarchar(max) NOT NULL,
    created_at bigint        NOT NULL,
    expires_at bigint        NOT NULL
)
