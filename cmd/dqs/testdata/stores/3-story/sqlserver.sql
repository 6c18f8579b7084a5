-- docs/architecture.md explains the tables. Times are Unix milliseconds.
-- Keys have a binary collation, because Go decides which values are the same.
IF SCHEMA_ID(N'dqs') IS NULL EXEC (N'CREATE SCHEMA dqs')
GO
CREATE TABLE dqs.schema_version (version int NOT NULL PRIMARY KEY)
GO
CREATE TABLE dqs.knowledge_bases (
    id          int IDENTITY NOT NULL PRIMARY KEY,
    name_key    nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL UNIQUE,
    name        nvarchar(128) NOT NULL,
    version     int           NOT NULL,
    last_import int           NOT NULL
)
GO
CREATE TABLE dqs.domains (
    id        int IDENTITY NOT NULL PRIMARY KEY,
    kb_id     int           NOT NULL REFERENCES dqs.knowledge_bases (id),
    name_key  nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    name      nvarchar(128) NOT NULL,
    data_type nvarchar(16)  NOT NULL,
    rules     nvarchar(max) NOT NULL,
    UNIQUE (kb_id, name_key)
)
GO
CREATE TABLE dqs.versions (
    kb_id        int           NOT NULL REFERENCES dqs.knowledge_bases (id),
    version      int           NOT NULL,
    last_import  int           NOT NULL,
    published_at bigint        NOT NULL,
    published_by nvarchar(max) NOT NULL,
    note         nvarchar(max) NOT NULL,
    PRIMARY KEY (kb_id, version)
)
GO
CREATE TABLE dqs.imports (
    number         int IDENTITY NOT NULL PRIMARY KEY,
    import_id      nvarchar(64)  COLLATE Latin1_General_100_BIN2 NOT NULL,
    kb_key         nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    kb_name        nvarchar(max) NOT NULL,
    domain_id      int           NOT NULL,
    domain_name    nvarchar(max) NOT NULL,
    source         nvarchar(max) NOT NULL,
    actor          nvarchar(max) NOT NULL,
    imported_at    bigint        NOT NULL,
    event_at       bigint        NOT NULL,
    sequencer      nvarchar(max) NOT NULL,
    mode           nvarchar(16)  COLLATE Latin1_General_100_BIN2 NOT NULL,
    policy         nvarchar(16)  NOT NULL,
    outcome        nvarchar(16)  NOT NULL,
    state          nvarchar(16)  COLLATE Latin1_General_100_BIN2 NOT NULL,
    lifted_by      int           NOT NULL,
    rows_applied   int           NOT NULL,
    rows_unchanged int           NOT NULL,
    rows_rejected  int           NOT NULL,
    values_added   int           NOT NULL,
    values_changed int           NOT NULL,
    values_removed int           NOT NULL,
    rules_changed  bit           NOT NULL,
    domain_size    int           NOT NULL,
    domain_rules   nvarchar(max) NOT NULL,
    rejects        nvarchar(max) NOT NULL,
    error_code     nvarchar(32)  NOT NULL,
    error_message  nvarchar(max) NOT NULL,
    version        int           NOT NULL,
    reason         nvarchar(max) NOT NULL
)
GO
CREATE INDEX imports_by_id ON dqs.imports (import_id)
GO
CREATE INDEX imports_by_state ON dqs.imports (kb_key, state)
GO
CREATE INDEX imports_by_domain ON dqs.imports (domain_id, number)
GO
CREATE TABLE dqs.domain_values (
    domain_id   int           NOT NULL,
    value_key   nvarchar(400) COLLATE Latin1_General_100_BIN2 NOT NULL,
    from_import int           NOT NULL,
    to_import   int           NULL,
    value       nvarchar(400) NOT NULL,
    type        tinyint       NOT NULL,
    correct_to  nvarchar(400) NULL,
    PRIMARY KEY (domain_id, value_key, from_import)
)
GO
CREATE VIEW dqs.published_values AS
SELECT k.name AS knowledge_base, d.name AS domain, v.value, v.type, v.correct_to, k.version
FROM dqs.knowledge_bases k
JOIN dqs.domains d ON d.kb_id = k.id
JOIN dqs.domain_values v ON v.domain_id = d.id
WHERE v.from_import <= k.last_import AND (v.to_import IS NULL OR v.to_import > k.last_import)
GO
-- First, so that it waits for the imports that are under way, and stops later ones.
ALTER TABLE dqs.imports ADD reason_code nvarchar(32) NOT NULL DEFAULT N''
GO
ALTER TABLE dqs.imports ADD definition_changed bit NOT NULL DEFAULT 0
GO
ALTER TABLE dqs.imports ADD warnings nvarchar(max) NOT NULL DEFAULT N''
GO
ALTER TABLE dqs.imports ADD note nvarchar(max) NOT NULL DEFAULT N''
GO
ALTER TABLE dqs.imports ADD values_kept int NOT NULL DEFAULT 0
GO
-- 1 or NULL, so that a row without a pin costs nothing more.
ALTER TABLE dqs.domain_values ADD pinned tinyint NULL
GO
-- The lowest SchemaVersion that a program may have. NULL means the row's own version.
ALTER TABLE dqs.schema_version ADD oldest_program int NULL
GO
ALTER TABLE dqs.knowledge_bases ADD draft_id nvarchar(20) NOT NULL DEFAULT N'00000000000000000000'
GO
CREATE TABLE dqs.definitions (
    domain_id   int           NOT NULL REFERENCES dqs.domains (id),
    from_import int           NOT NULL,
    to_import   int           NULL,
    name_key    nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    name        nvarchar(128) NOT NULL,
    body        nvarchar(max) NOT NULL,
    PRIMARY KEY (domain_id, from_import)
)
GO
CREATE TABLE dqs.operations (
    operation_id nvarchar(20)  COLLATE Latin1_General_100_BIN2 NOT NULL PRIMARY KEY,
    kb_key       nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
    kind         nvarchar(16)  NOT NULL,
    actor        nvarchar(max) NOT NULL,
    done_at      bigint        NOT NULL
)
GO
CREATE TABLE dqs.changed_keys (
    import_number int            NOT NULL,
    page          int            NOT NULL,
    first_key     nvarchar(400)  COLLATE Latin1_General_100_BIN2 NOT NULL,
    packed        varbinary(max) NOT NULL,
    PRIMARY KEY (import_number, page)
)
GO
CREATE TABLE dqs.synonym_keys (
    import_number int            NOT NULL,
    page          int            NOT NULL,
    domain_id     int            NOT NULL,
    bucket        int            NOT NULL,
    packed        varbinary(max) NOT NULL,
    PRIMARY KEY (import_number, page)
)
GO
CREATE INDEX synonym_keys_by_bucket ON dqs.synonym_keys (domain_id, bucket)
GO
CREATE TABLE dqs.outbox (
    kb_id   int NOT NULL REFERENCES dqs.knowledge_bases (id),
    version int NOT NULL,
    PRIMARY KEY (kb_id, version)
)
GO
INSERT INTO dqs.outbox (kb_id, version) SELECT id, version FROM dqs.knowledge_bases WHERE version > 0
GO
-- Schema 1 kept a domain's first rules outside the versions. If the import that
-- brought them is still in the draft, they become its change, to be reviewed.
UPDATE dqs.imports SET rules_changed = 1
WHERE state IN (N'pending', N'held') AND domain_rules <> N'{}'
  AND number IN (SELECT MIN(f.number) FROM dqs.imports f GROUP BY f.domain_id)
GO
UPDATE dqs.domains SET rules = N'{}'
WHERE id IN (SELECT i.domain_id FROM dqs.imports i
             WHERE i.rules_changed = 1 AND i.number IN (SELECT MIN(f.number) FROM dqs.imports f GROUP BY f.domain_id))
GO
UPDATE dqs.imports SET definition_changed = 1 WHERE rules_changed = 1
GO
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body)
SELECT d.id, r.from_import,
       (SELECT MIN(n.number) FROM dqs.imports n
        WHERE n.domain_id = d.id AND n.number > r.from_import AND n.rules_changed = 1 AND n.state <> N'discarded'),
       d.name_key, d.name, N'{"format":1,"data_type":"' + d.data_type + N'","rules":' + r.rules + N'}'
FROM dqs.domains d
JOIN (SELECT id AS domain_id, 0 AS from_import, rules FROM dqs.domains
      UNION ALL
      SELECT domain_id, number, domain_rules FROM dqs.imports WHERE rules_changed = 1 AND state <> N'discarded') r ON r.domain_id = d.id
GO
-- Without these, a program of schema 1 that is still running fails and writes nothing.
ALTER TABLE dqs.imports DROP COLUMN domain_rules
GO
ALTER TABLE dqs.domains DROP COLUMN data_type
GO
ALTER TABLE dqs.domains DROP COLUMN rules
GO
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
GO
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (1, NULL);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (2, 2);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (3, 2);
GO
SET IDENTITY_INSERT dqs.knowledge_bases ON;
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (1, N'geo', N'Geo', 6, 7, N'004584b48045d3e8e190');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (2, N'repeated', N'Repeated', 0, 0, N'b99e02b3e36bb6a8bdd3');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (3, N'erased', N'Erased', 1, 15, N'81261e68d6225e20dd2e');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (4, N'created', N'Created', 1, 18, N'a6aa93300e84ecb9a5fb');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (5, N'kept', N'Kept', 4, 24, N'6533e5707e356a584b51');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (6, N'failing', N'Failing', 1, 26, N'1b447d4e546f129fa53b');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (7, N'nightly', N'Nightly', 2, 29, N'ca2fdb5fb2511a9cde75');
SET IDENTITY_INSERT dqs.knowledge_bases OFF;
GO
SET IDENTITY_INSERT dqs.domains ON;
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (1, 1, N'/47ea3c2275981265f7ba', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (2, 1, N'/1e34e0451ce399306698', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (3, 2, N'/45fc14d64ca376e33e76', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (4, 3, N'/da1b95a787c943281c84', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (5, 4, N'/41b3a49f0249827bc39e', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (6, 4, N'/2e167ca42e09406c75ea', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (7, 5, N'/d92cf2dbe0f365cb1327', N'Town');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (8, 5, N'/862df8acbb6f17fa3e6c', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (9, 6, N'/3cfaf2652bc5f1ea867e', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (10, 7, N'/3430ca70f7ff2dcf08b8', N'City');
SET IDENTITY_INSERT dqs.domains OFF;
GO
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 1, 1, 1798716150386, N'root', N'policy no-errors of import 2aeb9d41ba5787ba9bd0', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 2, 2, 1798716152652, N'root', N'policy no-errors of import 8bb9d8e53a41a7b298b5', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 3, 3, 1798716155357, N'root', N'policy no-errors of import d31a049b9fdddc613032', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 4, 4, 1798716157559, N'root', N'policy no-errors of import b64674bd268a2271e259', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 5, 6, 1798716159390, N'root', N'rollback to version 2', N'{"restores":2}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 6, 7, 1798716161407, N'root', N'policy no-errors of import 9fef950022e3f37fd414', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (3, 1, 15, 1798716178268, N'root', N'policy no-errors of import 07603d554450f738b61c', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (4, 1, 18, 1798716183709, N'root', N'policy no-errors of import b9a1ba766ce35e61590b', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 1, 20, 1798716187028, N'root', N'policy no-errors of import 06c64ded47a3c72c0515', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 2, 21, 1798716188612, N'root', N'spelling', N'{"note":"spelling","isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 3, 23, 1798716191377, N'root', N'policy no-errors of import 90d5625af136e873e17d', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 4, 24, 1798716193493, N'root', N'policy no-errors of import e71be58f90c7aff1947d', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (6, 1, 26, 1798716201605, N'root', N'policy no-errors of import b2ab13d48e49b99ddb8b', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (7, 1, 28, 1798716206572, N'root', N'policy no-errors of import 4b8b26215cf0c13db6fa', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (7, 2, 29, 1798716208241, N'root', N'policy no-errors of import 9f3dfec28b9fd6a62016', N'{"isAutomatic":true}');
GO
SET IDENTITY_INSERT dqs.imports ON;
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (1, N'2aeb9d41ba5787ba9bd0', N'geo', N'Geo', 1, N'City', N'cities.csv', N'root', 1798716149795, 1798716148720, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (2, N'8bb9d8e53a41a7b298b5', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798716152016, 1798716150908, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 2, N'published in version 2', N'released', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (3, N'd31a049b9fdddc613032', N'geo', N'Geo', 1, N'City', N'fix.csv', N'root', 1798716154660, 1798716153498, N'', N'update', N'no-errors', N'clean', N'published', 0, 2, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 3, N'published in version 3', N'released', 0, N'', N'', 0, N'', N'{"file":"fix.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (4, N'b64674bd268a2271e259', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798716156895, 1798716155850, N'', N'add', N'no-errors', N'clean', N'published', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (5, N'6c97aad0dc0c2ba13d21', N'geo', N'Geo', 1, N'City', N'version 2', N'root', 1798716159160, 1798716159160, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 5, N'published in version 5', N'released', 0, N'', N'', 0, N'', N'{"version":2}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (6, N'681585ce1915d6e75aa4', N'geo', N'Geo', 2, N'Size', N'version 2', N'root', 1798716159364, 1798716159364, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 1, 1, N'', N'', N'', 5, N'published in version 5', N'released', 1, N'', N'', 0, N'', N'{"version":2}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (7, N'9fef950022e3f37fd414', N'geo', N'Geo', 1, N'City', N'gone.csv', N'root', 1798716160831, 1798716159854, N'', N'remove', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 0, 0, 1, 0, 8, N'', N'', N'', 6, N'published in version 6', N'released', 0, N'', N'', 0, N'', N'{"file":"gone.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (8, N'2cfee9815d1a3fb0641e', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798716162811, 1798716161744, N'', N'add', N'never', N'clean', N'discarded', 0, 1, 0, 0, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'discarded by root', N'discarded', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (9, N'63425103c369abe438f6', N'geo', N'Geo', 0, N'City', N'faulty.csv', N'root', 1798716165668, 1798716164659, N'', N'add', N'no-errors', N'failed', N'failed', 0, 1, 0, 1, 0, 0, 0, 0, 0, N'rejected.csv', N'rows-rejected', N'faulty.csv: line 3: "9" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid). 1 row was rejected, so nothing was imported. Fix this file, not its rejects, and import it again, or set on_error to redirect', 6, N'the import failed', N'failed', 0, N'', N'', 0, N'rows-rejected', N'{"file":"faulty.csv","failure":[{"text":"line "},{"text":"3","kind":1},{"text":": "},{"text":"\"9\" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid)"},{"text":". "},{"text":"1 row was","kind":1},{"text":" rejected, so nothing was imported. "},{"text":"Fix this file, not its rejects, and import it again"},{"text":"or-redirect","kind":2}],"reading":{"settings":{},"columns":[{"name":"Value","role":"value"},{"name":"Type","role":"type"}]}}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (10, N'676588219f11e84f5d43', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798716167293, 1798716166294, N'', N'add', N'never', N'clean', N'held', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 6, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (11, N'271c14318c4d5386e038', N'geo', N'Geo', 1, N'City', N'faulty.csv', N'root', 1798716168863, 1798716167855, N'', N'add', N'no-errors', N'errors', N'pending', 12, 1, 0, 1, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'import 28c12b7165f64a1ccd5f mended it, and the next publication will release it', N'mended', 0, N'', N'', 0, N'', N'{"file":"faulty.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (12, N'28c12b7165f64a1ccd5f', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798716171338, 1798716169839, N'', N'add', N'no-errors', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 9, N'', N'', N'', 6, N'import 676588219f11e84f5d43 of "sizes.csv" into "Size" is held for review', N'behind-hold', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (13, N'7162f655e5b109c45122', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798716173951, 1798716172774, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (14, N'434bcd606c101e35a029', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798716175956, 1798716174825, N'', N'add', N'never', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (15, N'07603d554450f738b61c', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798716177770, 1798716176749, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (16, N'32f82650e4e1e1527b5d', N'erased', N'Erased', 4, N'City', N'ulm.csv', N'root', 1798716179850, 1798716178623, N'', N'add', N'never', N'clean', N'pending', 17, 1, 0, 0, 1, 0, 0, 0, 10, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (17, N'7416302b710249c9d0b1', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798716181417, 1798716180716, N'', N'replace', N'never', N'clean', N'pending', 17, 0, 6, 0, 0, 0, 1, 0, 9, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (18, N'b9a1ba766ce35e61590b', N'created', N'Created', 5, N'City', N'cities.csv', N'root', 1798716183245, 1798716182287, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (19, N'fcd991faddefa0de8114', N'created', N'Created', 6, N'Size', N'sizes.csv', N'root', 1798716185016, 1798716184037, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 1, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (20, N'06c64ded47a3c72c0515', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798716186602, 1798716185600, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (21, N'b9cc5a15de17bf676832', N'kept', N'Kept', 7, N'City', N'value rename "Köln" to "Koeln"', N'root', 1798716188495, 1798716188495, N'', N'edit', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 1, 2, 0, 0, 10, N'', N'', N'', 2, N'published in version 2', N'released', 0, N'', N'spelling', 0, N'', N'{"edit":{"action":"rename","value":"Köln","other":"Koeln"}}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (22, N'c2f756b82d0235d2f697', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798716189811, 1798716189087, N'', N'replace', N'no-errors', N'clean', N'unchanged', 0, 0, 6, 0, 0, 0, 0, 0, 10, N'', N'', N'', 2, N'there is nothing new to publish', N'nothing-new', 0, N'', N'', 3, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (23, N'90d5625af136e873e17d', N'kept', N'Kept', 7, N'Town', N'domain rename "City" to "Town"', N'root', 1798716191312, 1798716191312, N'', N'rename', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 0, 10, N'', N'', N'', 3, N'published in version 3', N'released', 1, N'', N'', 0, N'', N'{"subject":"City","newName":"Town"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (24, N'e71be58f90c7aff1947d', N'kept', N'Kept', 8, N'City', N'titled.csv', N'root', 1798716193004, 1798716191847, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'line 2 is taken for the header, and what is above it is not read', N'', 0, N'', N'{"file":"titled.csv","warnings":[[{"text":"line "},{"text":"2","kind":1},{"text":" is taken for the header, and what is above it is not read"}]]}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (25, N'1fed283ed0fed94a1202', N'kept', N'Kept', 7, N'Town', N'domain drop "Town"', N'root', 1798716194941, 1798716194941, N'', N'drop', N'never', N'clean', N'held', 0, 0, 0, 0, 0, 0, 10, 0, 0, N'', N'', N'', 4, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"subject":"Town"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (26, N'b2ab13d48e49b99ddb8b', N'failing', N'Failing', 9, N'City', N'cities.csv', N'root', 1798716201175, 1798716200153, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (27, N'7f75464150cc22dd63d8', N'failing', N'Failing', 0, N'Town', N'cities.csv', N'root', 1798716203588, 1798716201949, N'', N'add', N'no-errors', N'failed', N'failed', 0, 0, 0, 0, 0, 0, 0, 0, 0, N'', N'not-found', N'cities.csv: there is no domain "Town", only "City". To make it, set create, or list the domain in the settings file', 1, N'the import failed', N'failed', 0, N'', N'', 0, N'no-such-domain', N'{"file":"cities.csv","failure":[{"text":"there is no "},{"text":"domain","kind":1},{"text":" "},{"text":"\"Town\"","kind":1},{"text":", only "},{"text":"\"City\"","kind":1},{"text":". To make it, "},{"text":"set-create-or-list","kind":2}]}', N'', 0, 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (28, N'4b8b26215cf0c13db6fa', N'nightly', N'Nightly', 10, N'City', N'results.csv', N'root', 1798716205943, 1798716204900, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 2, 0, 0, 0, 2, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'nothing is learned from rows that are New or Suggested (1), have a blank source (0), or were corrected by a guess (0)', N'', 0, N'', N'{"file":"results.csv","warnings":[[{"text":"nothing is learned from rows that are New or Suggested ("},{"text":"1","kind":1},{"text":"), have a blank source ("},{"text":"0","kind":1},{"text":"), or were corrected by a guess ("},{"text":"0","kind":1},{"text":")"}]]}', N'', 0, 0, 1);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed, rows_passed_over) VALUES (29, N'9f3dfec28b9fd6a62016', N'nightly', N'Nightly', 10, N'City', N'value dismiss "Gotham"', N'root', 1798716208159, 1798716208159, N'', N'edit', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 0, 2, N'', N'', N'', 2, N'published in version 2', N'released', 0, N'', N'', 0, N'', N'{"edit":{"action":"dismiss","value":"Gotham"}}', N'', 1, 0, 0);
SET IDENTITY_INSERT dqs.imports OFF;
GO
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'köln', 1, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'東京', 1, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'cologne', 1, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'😀', 1, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'nyc', 1, 3, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'tbd', 1, 3, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'big apple', 3, 5, N'Big Apple', 2, N'NEW YORK', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'new york', 3, 5, N'NEW YORK', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'nyc', 3, 5, N'NYC', 2, N'NEW YORK', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'tbd', 3, 5, N'tbd', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'big apple', 5, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'new york', 5, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'nyc', 5, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'tbd', 5, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'n/a', 1, 7, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'ulm', 11, NULL, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'big apple', 1, 3, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'new york', 1, 3, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (2, N'1.5', 2, NULL, N'1.5', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (3, N'ulm', 13, NULL, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'😀', 15, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'ulm', 16, 17, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'big apple', 15, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'cologne', 15, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'köln', 15, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'n/a', 15, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'new york', 15, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'nyc', 15, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'tbd', 15, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'東京', 15, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'köln', 18, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'big apple', 18, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'cologne', 18, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'n/a', 18, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'new york', 18, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'nyc', 18, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'tbd', 18, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'東京', 18, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'😀', 18, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (6, N'1.5', 19, NULL, N'1.5', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'cologne', 20, 21, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'köln', 20, 21, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'big apple', 20, 25, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'cologne', 21, 25, N'Cologne', 2, N'Koeln', 1);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'koeln', 21, 25, N'Koeln', 0, NULL, 1);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'köln', 21, 25, N'Köln', 2, N'Koeln', 1);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'n/a', 20, 25, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'new york', 20, 25, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'nyc', 20, 25, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'tbd', 20, 25, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'東京', 20, 25, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'😀', 20, 25, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (8, N'ulm', 24, NULL, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'big apple', 26, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'cologne', 26, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'köln', 26, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'n/a', 26, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'new york', 26, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'tbd', 26, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'東京', 26, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'😀', 26, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'nyc', 26, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (10, N'new york', 28, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (10, N'nyc', 28, NULL, N'NYC', 2, N'New York', NULL);
GO
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (1, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (2, 0, 2, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (2, 2, 4, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{"max_length":5}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (2, 4, 6, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{"max_length":9,"pattern":"[\\d.'']+"}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (2, 6, 10, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{"max_length":5}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (2, 10, NULL, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{"max_length":9,"pattern":"[\\d.'']+"}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (3, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (4, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (5, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (6, 0, 19, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (6, 19, NULL, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{"max_length":5}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 23, 25, N'town', N'Town', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 0, 23, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 25, NULL, N'town', N'Town', N'{"format":1,"data_type":"string","rules":{},"absent":true}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (8, 0, 24, N'city', N'City', N'{"format":1,"data_type":"string","rules":{},"absent":true}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (8, 24, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (9, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (10, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
GO
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'004584b48045d3e8e190', N'geo', N'import', N'root', 1798716171829, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'0d70f21d7e6df1d7bdda', N'kept', N'curate', N'root', 1798716188639, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'18cf4926430c73214be3', N'failing', N'import', N'root', 1798716203627, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'1b447d4e546f129fa53b', N'failing', N'publish', N'root', 1798716201607, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'1bd08741a1fd4b14eceb', N'kept', N'import', N'root', 1798716189888, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'345bcf8efce405e64dfa', N'nightly', N'publish', N'root', 1798716206617, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'37860b2d5c41b79e5417', N'geo', N'import', N'root', 1798716167404, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'45c35e33b38512603062', N'geo', N'publish', N'root', 1798716155405, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'49f55eed69fa4a093144', N'geo', N'rollback', N'root', 1798716159421, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'5102ab153ddfd21eb08b', N'geo', N'discard', N'root', 1798716164225, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'5b413e09773e37e514d7', N'created', N'import', N'root', 1798716183363, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'5ceb933990e0d0707f57', N'erased', N'publish', N'root', 1798716178272, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'6533e5707e356a584b51', N'kept', N'curate', N'root', 1798716195168, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'6f6632b5c1cecc294bb5', N'kept', N'publish', N'root', 1798716187030, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'73c95cd62aec8aeaf38f', N'geo', N'import', N'root', 1798716163055, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'7cc369439b45aa747729', N'kept', N'import', N'root', 1798716186702, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'81261e68d6225e20dd2e', N'erased', N'import', N'root', 1798716181848, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'838a2f911b160b4985b5', N'failing', N'import', N'root', 1798716201280, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'868ce24920b300f0efe6', N'repeated', N'import', N'root', 1798716174266, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'92c0531d760b7abe4a3c', N'geo', N'import', N'root', 1798716169228, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'92c6fadfbf3dcfe84c4a', N'kept', N'curate', N'root', 1798716191407, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'97df0cb1989d093ee1c8', N'geo', N'import', N'root', 1798716152164, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'a0bfda86df2a89e73b52', N'erased', N'import', N'root', 1798716177890, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'a6aa93300e84ecb9a5fb', N'created', N'import', N'root', 1798716185157, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'b4b03e125470588c6804', N'kept', N'import', N'root', 1798716193167, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'b531404624e4c4ce740c', N'kept', N'publish', N'root', 1798716193517, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'b533863d8659415410b3', N'geo', N'publish', N'root', 1798716152786, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'b821a9ec25e2257501b4', N'nightly', N'import', N'root', 1798716206067, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'b99e02b3e36bb6a8bdd3', N'repeated', N'import', N'root', 1798716176207, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'bb33eb1ed99a8d1f93a8', N'geo', N'import', N'root', 1798716154921, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'c0738b3a8e950d457ed6', N'geo', N'publish', N'root', 1798716150436, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'c086795dc05c1f4f5e07', N'erased', N'import', N'root', 1798716180182, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'c5d548269bbae1acda73', N'geo', N'import', N'root', 1798716161090, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'ca2fdb5fb2511a9cde75', N'nightly', N'curate', N'root', 1798716208272, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'd0e2091520b6aa79a770', N'geo', N'import', N'root', 1798716157016, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'd3975a6c035581bd0187', N'geo', N'import', N'root', 1798716165867, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'd7f9ad11095a376cf55a', N'created', N'publish', N'root', 1798716183711, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'd8d6adf965811dcf1cb2', N'geo', N'import', N'root', 1798716149915, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'eb7c6e39829a31e00cf5', N'geo', N'publish', N'root', 1798716161410, N'', N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request) VALUES (N'ec4e2bbf854f51908ddd', N'geo', N'publish', N'root', 1798716157704, N'', N'');
GO
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (1, 0, N'big apple', 0x626967206170706c6500636f6c6f676e65006bc3b66c6e006e2f61006e657720796f726b006e79630074626400e69db1e4baac00f09f988000);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (2, 0, N'1.5', 0x312e3500);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (3, 0, N'big apple', 0x626967206170706c65006e657720796f726b006e79630074626400);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (5, 0, N'big apple', 0x626967206170706c65006e657720796f726b006e79630074626400);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (7, 0, N'n/a', 0x6e2f6100);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (11, 0, N'ulm', 0x756c6d00);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (13, 0, N'ulm', 0x756c6d00);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (15, 0, N'big apple', 0x626967206170706c6500636f6c6f676e65006bc3b66c6e006e2f61006e657720796f726b006e79630074626400e69db1e4baac00f09f988000);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (16, 0, N'ulm', 0x756c6d00);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (17, 0, N'ulm', 0x756c6d00);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (18, 0, N'big apple', 0x626967206170706c6500636f6c6f676e65006bc3b66c6e006e2f61006e657720796f726b006e79630074626400e69db1e4baac00f09f988000);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (19, 0, N'1.5', 0x312e3500);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (20, 0, N'big apple', 0x626967206170706c6500636f6c6f676e65006bc3b66c6e006e2f61006e657720796f726b006e79630074626400e69db1e4baac00f09f988000);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (21, 0, N'cologne', 0x636f6c6f676e65006b6f656c6e006bc3b66c6e00);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (24, 0, N'ulm', 0x756c6d00);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (25, 0, N'big apple', 0x626967206170706c6500636f6c6f676e65006b6f656c6e006bc3b66c6e006e2f61006e657720796f726b006e79630074626400e69db1e4baac00f09f988000);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (26, 0, N'big apple', 0x626967206170706c6500636f6c6f676e65006bc3b66c6e006e2f61006e657720796f726b006e79630074626400e69db1e4baac00f09f988000);
INSERT INTO dqs.changed_keys (import_number, page, first_key, packed) VALUES (28, 0, N'new york', 0x6e657720796f726b006e796300);
GO
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (1, 0, 1, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (1, 1, 1, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (1, 2, 1, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (3, 0, 1, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (5, 0, 1, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (15, 0, 4, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (15, 1, 4, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (15, 2, 4, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (18, 0, 5, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (18, 1, 5, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (18, 2, 5, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (20, 0, 7, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (20, 1, 7, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (20, 2, 7, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (21, 0, 7, 811, 0x6b6f656c6e00636f6c6f676e65006b6f656c6e006bc3b66c6e00);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (26, 0, 9, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (26, 1, 9, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (26, 2, 9, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (28, 0, 10, 112, 0x6e657720796f726b006e796300);
GO
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 2);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 3);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 4);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 5);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 6);
INSERT INTO dqs.outbox (kb_id, version) VALUES (3, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (4, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (5, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (5, 2);
INSERT INTO dqs.outbox (kb_id, version) VALUES (5, 3);
INSERT INTO dqs.outbox (kb_id, version) VALUES (5, 4);
INSERT INTO dqs.outbox (kb_id, version) VALUES (6, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (7, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (7, 2);
GO
INSERT INTO dqs.dismissed_values (domain_id, value_key, from_import, to_import, value) VALUES (10, N'gotham', 29, NULL, N'Gotham');
GO
SET IDENTITY_INSERT dqs.runs ON;
INSERT INTO dqs.runs (id, kb_id, name_key, name, request_id, is_latest, recorded_at, version, is_draft, passed, failures, correct, corrected, unknown, suggested, invalid) VALUES (1, 7, N'people', N'people', N'E7GBBNTYKDCPOLQB526YQZQKNG', 1, 1798716209519, 2, 0, 1, N'null', 1, 1, 2, 0, 0);
SET IDENTITY_INSERT dqs.runs OFF;
GO
INSERT INTO dqs.run_counts (run_id, position, column_name, domain, correct, corrected, unknown, suggested, invalid, blank) VALUES (1, 0, N'City', N'City', 1, 1, 2, 0, 0, 0);
GO
INSERT INTO dqs.queued_values (kb_id, domain_id, value_key, value, cells, by_run, seen_at, version, suggestion, confidence, original) VALUES (7, 10, N'ulm', N'Ulm', 1, N'{"people":1}', 1798716209519, 2, N'', N'', N'');
GO
SET IDENTITY_INSERT dqs.entity_sets ON;
INSERT INTO dqs.entity_sets (id, kb_key, name_key, name, definition, weights, learned_from, records, entities, next_entity, next_record, last_change, revision, cells_revision) VALUES (1, N'nightly', N'people', N'People', N'{"method":{"on":[{"column":"First"},{"column":"Last"},{"column":"City","domain":"City"}]},"columns":[{"column":"First"},{"column":"Last"},{"column":"City","domain":"City"}],"key":"Id"}', N'{"prior":-1,"isLearned":false,"order":[1,0,2],"columns":[{"levels":[-0.3040062,10.3442955,8.965784,8.643856,0,-5.321928,7.965784,6.643856,-5.321928,-9.965784,-9.965784,-19.931568],"equalByChance":0.0001},{"levels":[-0.3040062,10.3442955,8.965784,8.643856,0,-5.321928,7.965784,6.643856,-5.321928,-9.965784,-9.965784,-19.931568],"equalByChance":0.0001},{"levels":[-0.3040062,10.3442955,8.965784,8.643856,0,-5.321928,7.965784,6.643856,-5.321928,-9.965784,-9.965784,-19.931568],"equalByChance":0.0001}]}', 4, 4, 3, 5, 4, 2, N'MORRQL465VG35JVWIQCAWEKEZG', N'5KNUXGNGEA76MDCZATGUVPWWJT');
SET IDENTITY_INSERT dqs.entity_sets OFF;
GO
INSERT INTO dqs.entity_members (set_id, record_key, entity_id, number, cells) VALUES (1, N'a', 1, 1, 0x204d617267617265742454686f726e627572790c4e5943);
INSERT INTO dqs.entity_members (set_id, record_key, entity_id, number, cells) VALUES (1, N'c', 2, 3, 0x184f7377616c642c46616972776561746865720c556c6d);
INSERT INTO dqs.entity_members (set_id, record_key, entity_id, number, cells) VALUES (1, N'd', 2, 4, 0x18496e677269641c5661737175657a18476f7468616d);
INSERT INTO dqs.entity_members (set_id, record_key, entity_id, number, cells) VALUES (1, N'b', 4, 2, 0x204d617267617265742454686f726e62757279204e657720596f726b);
GO
INSERT INTO dqs.entity_successors (set_id, old_id, entity_id) VALUES (1, 3, 2);
GO
INSERT INTO dqs.entity_changes (set_id, number, changed_at, actor, kind, old_id, entity_id, records, cause, key_a, key_b) VALUES (1, 1, 1798716216618, N'root', N'merge', 3, 2, 1, N'decided', N'c', N'd');
INSERT INTO dqs.entity_changes (set_id, number, changed_at, actor, kind, old_id, entity_id, records, cause, key_a, key_b) VALUES (1, 2, 1798716218264, N'root', N'split', 1, 4, 1, N'decided', N'a', N'b');
GO
INSERT INTO dqs.entity_decisions (set_id, number, key_a, key_b, is_same, actor, decided_at) VALUES (1, 1, N'c', N'd', 1, N'root', 1798716216606);
INSERT INTO dqs.entity_decisions (set_id, number, key_a, key_b, is_same, actor, decided_at) VALUES (1, 2, N'a', N'b', 0, N'root', 1798716218253);
GO
INSERT INTO dqs.api_tokens (hash, name_key, name, role, scope, created_by, created_at, expires_at) VALUES (N'68a74bec35ab8a90d76dde9f5cf14f7923cec1ad30a52608cd71d48573a0ca62', N'app', N'app', N'editor', N'{"knowledgeBases":["Nightly"],"entities":["People"]}', N'root', 1798716218773, 0);
