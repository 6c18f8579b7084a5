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
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (1, NULL);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (2, 2);
GO
SET IDENTITY_INSERT dqs.knowledge_bases ON;
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (1, N'geo', N'Geo', 6, 7, N'7fc25b513b18813c0fbd');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (2, N'repeated', N'Repeated', 0, 0, N'72bab2d427b524507c6e');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (3, N'erased', N'Erased', 1, 15, N'59d29f387e5a5d25f6c0');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (4, N'created', N'Created', 1, 18, N'cc2016fc4aca3acdc44c');
SET IDENTITY_INSERT dqs.knowledge_bases OFF;
GO
SET IDENTITY_INSERT dqs.domains ON;
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (1, 1, N'city', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (2, 1, N'size', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (3, 2, N'city', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (4, 3, N'city', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (5, 4, N'city', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (6, 4, N'size', N'Size');
SET IDENTITY_INSERT dqs.domains OFF;
GO
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 1, 1, 1798266462681, N'root', N'policy no-errors of import 9bb26eda9d82b624b083');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 2, 2, 1798266464863, N'root', N'policy no-errors of import 999f3905ed1ce21afb55');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 3, 3, 1798266467234, N'root', N'policy no-errors of import 99386e6fdc5e1fb210d1');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 4, 4, 1798266469483, N'root', N'policy no-errors of import 2409a32b557c88886abb');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 5, 6, 1798266471595, N'root', N'rollback to version 2');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 6, 7, 1798266475084, N'root', N'policy no-errors of import 670ee258166da4b12d9b');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (3, 1, 15, 1798266494932, N'root', N'policy no-errors of import b9cef48e00c545862ef7');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (4, 1, 18, 1798266501369, N'root', N'policy no-errors of import 2059be5d21cb5f48c091');
GO
SET IDENTITY_INSERT dqs.imports ON;
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (1, N'9bb26eda9d82b624b083', N'geo', N'Geo', 1, N'City', N'cities.csv', N'root', 1798266462127, 1798266461162, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (2, N'999f3905ed1ce21afb55', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798266464205, 1798266463075, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 2, N'published in version 2', N'released', 1);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (3, N'99386e6fdc5e1fb210d1', N'geo', N'Geo', 1, N'City', N'fix.csv', N'root', 1798266466359, 1798266465237, N'', N'update', N'no-errors', N'clean', N'published', 0, 2, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 3, N'published in version 3', N'released', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (4, N'2409a32b557c88886abb', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798266468898, 1798266467741, N'', N'add', N'no-errors', N'clean', N'published', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (5, N'044bc36156ed0e6b9fca', N'geo', N'Geo', 1, N'City', N'version 2', N'root', 1798266471177, 1798266471177, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 5, N'published in version 5', N'released', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (6, N'3f46b3fa2f828c8ce7dd', N'geo', N'Geo', 2, N'Size', N'version 2', N'root', 1798266471558, 1798266471558, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 1, 1, N'', N'', N'', 5, N'published in version 5', N'released', 1);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (7, N'670ee258166da4b12d9b', N'geo', N'Geo', 1, N'City', N'gone.csv', N'root', 1798266474442, 1798266472231, N'', N'remove', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 0, 0, 1, 0, 8, N'', N'', N'', 6, N'published in version 6', N'released', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (8, N'c8308d53cfbf83c085fe', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798266477522, 1798266475467, N'', N'add', N'never', N'clean', N'discarded', 0, 1, 0, 0, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'discarded by root', N'discarded', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (9, N'b2f15ac8dd1afcbcc2a8', N'geo', N'Geo', 0, N'City', N'faulty.csv', N'root', 1798266481052, 1798266480030, N'', N'add', N'no-errors', N'failed', N'failed', 0, 1, 0, 1, 0, 0, 0, 0, 0, N'rejected.csv', N'rows-rejected', N'faulty.csv: line 3: "9" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid). 1 row was rejected, so nothing was imported. Mend this file, not its rejects, and import it again, or set on_error to redirect', 6, N'the import failed', N'failed', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (10, N'ad39fc8c53c70a5c7eb9', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798266482666, 1798266481729, N'', N'add', N'never', N'clean', N'held', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 6, N'the publish policy is never', N'policy-never', 1);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (11, N'd36cd128d1f7d66dd5dc', N'geo', N'Geo', 1, N'City', N'faulty.csv', N'root', 1798266484974, 1798266483435, N'', N'add', N'no-errors', N'errors', N'pending', 12, 1, 0, 1, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'import f26c52d408eaccf4dcb8 mended it, and the next publication will release it', N'mended', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (12, N'f26c52d408eaccf4dcb8', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798266487716, 1798266486139, N'', N'add', N'no-errors', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 9, N'', N'', N'', 6, N'import ad39fc8c53c70a5c7eb9 of "sizes.csv" into "Size" is held for review', N'behind-hold', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (13, N'48400e004f2db689cbd2', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798266490081, 1798266488902, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (14, N'64a0fea1e7fefc546f87', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798266491830, 1798266490792, N'', N'add', N'never', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (15, N'b9cef48e00c545862ef7', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798266494277, 1798266492878, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (16, N'06245921a271bf111d11', N'erased', N'Erased', 4, N'City', N'ulm.csv', N'root', 1798266496556, 1798266495596, N'', N'add', N'never', N'clean', N'pending', 17, 1, 0, 0, 1, 0, 0, 0, 10, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (17, N'337bc54055985bfa76c9', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798266498530, 1798266497364, N'', N'replace', N'never', N'clean', N'pending', 17, 0, 6, 0, 0, 0, 1, 0, 9, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (18, N'2059be5d21cb5f48c091', N'created', N'Created', 5, N'City', N'cities.csv', N'root', 1798266500885, 1798266499564, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed) VALUES (19, N'6d88f8c9c4d02e23c221', N'created', N'Created', 6, N'Size', N'sizes.csv', N'root', 1798266502697, 1798266501708, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 1, N'the publish policy is never', N'policy-never', 1);
SET IDENTITY_INSERT dqs.imports OFF;
GO
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'cologne', 1, NULL, N'Cologne', 2, N'Köln');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'köln', 1, NULL, N'Köln', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'東京', 1, NULL, N'東京', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'😀', 1, NULL, N'😀', 2, N'東京');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'n/a', 1, 7, N'n/a', 2, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'ulm', 11, NULL, N'Ulm', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'big apple', 1, 3, N'Big Apple', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'new york', 1, 3, N'New York', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'nyc', 1, 3, N'NYC', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'tbd', 1, 3, N'tbd', 1, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'big apple', 3, 5, N'Big Apple', 2, N'NEW YORK');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'new york', 3, 5, N'NEW YORK', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'nyc', 3, 5, N'NYC', 2, N'NEW YORK');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'tbd', 3, 5, N'tbd', 2, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'big apple', 5, NULL, N'Big Apple', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'new york', 5, NULL, N'New York', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'nyc', 5, NULL, N'NYC', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (1, N'tbd', 5, NULL, N'tbd', 1, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (2, N'1.5', 2, NULL, N'1.5', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (3, N'ulm', 13, NULL, N'Ulm', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'big apple', 15, NULL, N'Big Apple', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'cologne', 15, NULL, N'Cologne', 2, N'Köln');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'köln', 15, NULL, N'Köln', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'n/a', 15, NULL, N'n/a', 2, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'new york', 15, NULL, N'New York', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'nyc', 15, NULL, N'NYC', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'tbd', 15, NULL, N'tbd', 1, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'東京', 15, NULL, N'東京', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'😀', 15, NULL, N'😀', 2, N'東京');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (4, N'ulm', 16, 17, N'Ulm', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'big apple', 18, NULL, N'Big Apple', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'cologne', 18, NULL, N'Cologne', 2, N'Köln');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'köln', 18, NULL, N'Köln', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'n/a', 18, NULL, N'n/a', 2, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'new york', 18, NULL, N'New York', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'nyc', 18, NULL, N'NYC', 2, N'New York');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'tbd', 18, NULL, N'tbd', 1, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'東京', 18, NULL, N'東京', 0, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (5, N'😀', 18, NULL, N'😀', 2, N'東京');
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to) VALUES (6, N'1.5', 19, NULL, N'1.5', 0, NULL);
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
GO
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'2c3abe2d43ea274c04e0', N'geo', N'import', N'root', 1798266462270);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'2c5dc4bc46a622b73b43', N'geo', N'rollback', N'root', 1798266471599);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'2fad31db9628c4244bd6', N'geo', N'import', N'root', 1798266464385);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'31444e9a40790c55e332', N'created', N'import', N'root', 1798266501047);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'32f4391cd196b61ef54d', N'geo', N'publish', N'root', 1798266462685);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'3a8c3a32357c512468ca', N'erased', N'import', N'root', 1798266494481);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'55a6e58c842e763c2d35', N'geo', N'publish', N'root', 1798266467291);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'59d29f387e5a5d25f6c0', N'erased', N'import', N'root', 1798266499058);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'72bab2d427b524507c6e', N'repeated', N'import', N'root', 1798266492235);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'7fc25b513b18813c0fbd', N'geo', N'import', N'root', 1798266488134);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'89e6b6092026c7bec475', N'geo', N'import', N'root', 1798266482777);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'979d0fbad36761e8e9f7', N'erased', N'import', N'root', 1798266496914);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'9f5aca73ec154c4e76ac', N'geo', N'import', N'root', 1798266481312);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'a3d0beb34fa60872e560', N'geo', N'import', N'root', 1798266474866);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'ad27d5896ce953b2be33', N'geo', N'publish', N'root', 1798266469486);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'b032f0ab7e538425b2ec', N'repeated', N'import', N'root', 1798266490261);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'bec708346e7982633d16', N'geo', N'publish', N'root', 1798266464866);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'c48f8ab9b1d187fa2042', N'geo', N'import', N'root', 1798266469049);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'c51e5ea0be9e6b14b5ca', N'geo', N'import', N'root', 1798266477910);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'c7b1976fa5c2f4ed871c', N'geo', N'discard', N'root', 1798266479492);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'cc2016fc4aca3acdc44c', N'created', N'import', N'root', 1798266502933);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'ce22eb67f267c32a2710', N'erased', N'publish', N'root', 1798266494983);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'dea99690d848040b8bc3', N'geo', N'import', N'root', 1798266466725);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'eaa0e44b2453b653ab98', N'created', N'publish', N'root', 1798266501372);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'fb205fae1bbf2a2430b4', N'geo', N'import', N'root', 1798266485427);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'fc302e05b95f4eee20ee', N'geo', N'publish', N'root', 1798266475087);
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
GO
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 2);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 3);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 4);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 5);
INSERT INTO dqs.outbox (kb_id, version) VALUES (1, 6);
INSERT INTO dqs.outbox (kb_id, version) VALUES (3, 1);
INSERT INTO dqs.outbox (kb_id, version) VALUES (4, 1);
