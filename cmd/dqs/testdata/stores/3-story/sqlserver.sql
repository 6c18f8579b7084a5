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
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (1, NULL);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (2, 2);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (3, 2);
GO
SET IDENTITY_INSERT dqs.knowledge_bases ON;
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (1, N'geo', N'Geo', 6, 7, N'cd48680ac3f7c5071c09');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (2, N'repeated', N'Repeated', 0, 0, N'35d8be4d20d5c4d93e4f');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (3, N'erased', N'Erased', 1, 15, N'99e6c1e7fa4a078e6c0c');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (4, N'created', N'Created', 1, 18, N'5c85ba66f3718ef6d96d');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (5, N'kept', N'Kept', 4, 24, N'cb1b64d29fe37ca8992e');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (6, N'failing', N'Failing', 1, 26, N'089b1ec454a03b0108fb');
SET IDENTITY_INSERT dqs.knowledge_bases OFF;
GO
SET IDENTITY_INSERT dqs.domains ON;
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (1, 1, N'/685ccd3e4b33b369dafb', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (2, 1, N'/867cc506430358d3a77d', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (3, 2, N'/541bddae905f2938e1d7', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (4, 3, N'/772450a84644c37c6b0d', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (5, 4, N'/b03af73b04e030ba14ba', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (6, 4, N'/477257fc7f53ed4012f6', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (7, 5, N'/14107d73e20bed14ad19', N'Town');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (8, 5, N'/1597438693de5009e717', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (9, 6, N'/6187ff12dfa003a8bfe3', N'City');
SET IDENTITY_INSERT dqs.domains OFF;
GO
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 1, 1, 1798582376309, N'root', N'policy no-errors of import ef50fc0ffe0be33bf79a', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 2, 2, 1798582383370, N'root', N'policy no-errors of import c63bed6b52c203eb4252', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 3, 3, 1798582391139, N'root', N'policy no-errors of import 4dc605924ff2fdeafee1', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 4, 4, 1798582400201, N'root', N'policy no-errors of import 64dca77bddc38794b661', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 5, 6, 1798582407233, N'root', N'rollback to version 2', N'{"restores":2}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 6, 7, 1798582414771, N'root', N'policy no-errors of import dacf1154813af99dba59', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (3, 1, 15, 1798582469577, N'root', N'policy no-errors of import 23ddfc573c9e5dd0822f', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (4, 1, 18, 1798582490452, N'root', N'policy no-errors of import 27e0ce112df510aa7d91', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 1, 20, 1798582502479, N'root', N'policy no-errors of import 1db2448c6d0aa8ade623', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 2, 21, 1798582506309, N'root', N'spelling', N'{"note":"spelling","isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 3, 23, 1798582515517, N'root', N'policy no-errors of import dc2fc020142f7134da57', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 4, 24, 1798582520749, N'root', N'policy no-errors of import fc64fc6f2abe4bd1c4ea', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (6, 1, 26, 1798582542446, N'root', N'policy no-errors of import bd4636e32ac68567c76f', N'{"isAutomatic":true}');
GO
SET IDENTITY_INSERT dqs.imports ON;
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (1, N'ef50fc0ffe0be33bf79a', N'geo', N'Geo', 1, N'City', N'cities.csv', N'root', 1798582374623, 1798582370587, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (2, N'c63bed6b52c203eb4252', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798582380620, 1798582377532, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 2, N'published in version 2', N'released', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (3, N'4dc605924ff2fdeafee1', N'geo', N'Geo', 1, N'City', N'fix.csv', N'root', 1798582388199, 1798582384760, N'', N'update', N'no-errors', N'clean', N'published', 0, 2, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 3, N'published in version 3', N'released', 0, N'', N'', 0, N'', N'{"file":"fix.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (4, N'64dca77bddc38794b661', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798582398705, 1798582392513, N'', N'add', N'no-errors', N'clean', N'published', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (5, N'1c212029c6560edc2e62', N'geo', N'Geo', 1, N'City', N'version 2', N'root', 1798582406360, 1798582406360, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 5, N'published in version 5', N'released', 0, N'', N'', 0, N'', N'{"version":2}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (6, N'3cede47c306fb9c1595a', N'geo', N'Geo', 2, N'Size', N'version 2', N'root', 1798582407144, 1798582407144, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 1, 1, N'', N'', N'', 5, N'published in version 5', N'released', 1, N'', N'', 0, N'', N'{"version":2}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (7, N'dacf1154813af99dba59', N'geo', N'Geo', 1, N'City', N'gone.csv', N'root', 1798582411977, 1798582409135, N'', N'remove', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 0, 0, 1, 0, 8, N'', N'', N'', 6, N'published in version 6', N'released', 0, N'', N'', 0, N'', N'{"file":"gone.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (8, N'292f0203fdcaebbd5b18', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798582420023, 1798582415682, N'', N'add', N'never', N'clean', N'discarded', 0, 1, 0, 0, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'discarded by root', N'discarded', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (9, N'bf7f5fc33ae3bc832964', N'geo', N'Geo', 0, N'City', N'faulty.csv', N'root', 1798582429555, 1798582426237, N'', N'add', N'no-errors', N'failed', N'failed', 0, 1, 0, 1, 0, 0, 0, 0, 0, N'rejected.csv', N'rows-rejected', N'faulty.csv: line 3: "9" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid). 1 row was rejected, so nothing was imported. Mend this file, not its rejects, and import it again, or set on_error to redirect', 6, N'the import failed', N'failed', 0, N'', N'', 0, N'rows-rejected', N'{"file":"faulty.csv","failure":[{"text":"line "},{"text":"3","kind":1},{"text":": "},{"text":"\"9\" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid)"},{"text":". "},{"text":"1 row was","kind":1},{"text":" rejected, so nothing was imported. "},{"text":"Mend this file, not its rejects, and import it again"},{"text":"or-redirect","kind":2}],"reading":{"settings":{},"columns":[{"name":"Value","role":"value"},{"name":"Type","role":"type"}]}}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (10, N'440f212eafce16214bd1', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798582436778, 1798582431743, N'', N'add', N'never', N'clean', N'held', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 6, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (11, N'11331842aa532ade66fe', N'geo', N'Geo', 1, N'City', N'faulty.csv', N'root', 1798582441705, 1798582438851, N'', N'add', N'no-errors', N'errors', N'pending', 12, 1, 0, 1, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'import 2c6d33990ae18f8a2870 mended it, and the next publication will release it', N'mended', 0, N'', N'', 0, N'', N'{"file":"faulty.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (12, N'2c6d33990ae18f8a2870', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798582446157, 1798582443552, N'', N'add', N'no-errors', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 9, N'', N'', N'', 6, N'import 440f212eafce16214bd1 of "sizes.csv" into "Size" is held for review', N'behind-hold', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (13, N'8f1dda16e8e8bc494e31', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798582454358, 1798582450361, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (14, N'e8753736322d8a8bcdd8', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798582460813, 1798582456540, N'', N'add', N'never', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (15, N'23ddfc573c9e5dd0822f', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798582467350, 1798582463492, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (16, N'e682d79f17b942523fde', N'erased', N'Erased', 4, N'City', N'ulm.csv', N'root', 1798582475412, 1798582471355, N'', N'add', N'never', N'clean', N'pending', 17, 1, 0, 0, 1, 0, 0, 0, 10, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (17, N'b5c8373f7b6fb644778e', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798582482211, 1798582478123, N'', N'replace', N'never', N'clean', N'pending', 17, 0, 6, 0, 0, 0, 1, 0, 9, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (18, N'27e0ce112df510aa7d91', N'created', N'Created', 5, N'City', N'cities.csv', N'root', 1798582487954, 1798582484974, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (19, N'fa6453918fe84849c998', N'created', N'Created', 6, N'Size', N'sizes.csv', N'root', 1798582495875, 1798582491757, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 1, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (20, N'1db2448c6d0aa8ade623', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798582501487, 1798582497672, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (21, N'05bde793f85dac9a17eb', N'kept', N'Kept', 7, N'City', N'value rename "Köln" to "Koeln"', N'root', 1798582506002, 1798582506002, N'', N'edit', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 1, 2, 0, 0, 10, N'', N'', N'', 2, N'published in version 2', N'released', 0, N'', N'spelling', 0, N'', N'{"edit":{"action":"rename","value":"Köln","other":"Koeln"}}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (22, N'511757aac6d7de364a80', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798582510136, 1798582507566, N'', N'replace', N'no-errors', N'clean', N'unchanged', 0, 0, 6, 0, 0, 0, 0, 0, 10, N'', N'', N'', 2, N'there is nothing new to publish', N'nothing-new', 0, N'', N'', 3, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (23, N'dc2fc020142f7134da57', N'kept', N'Kept', 7, N'Town', N'domain rename "City" to "Town"', N'root', 1798582515210, 1798582515210, N'', N'rename', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 0, 10, N'', N'', N'', 3, N'published in version 3', N'released', 1, N'', N'', 0, N'', N'{"subject":"City","newName":"Town"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (24, N'fc64fc6f2abe4bd1c4ea', N'kept', N'Kept', 8, N'City', N'titled.csv', N'root', 1798582519251, 1798582517347, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'line 2 is taken for the header, and what is above it is not read', N'', 0, N'', N'{"file":"titled.csv","warnings":[[{"text":"line "},{"text":"2","kind":1},{"text":" is taken for the header, and what is above it is not read"}]]}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (25, N'0c57af6bca23a7650aef', N'kept', N'Kept', 7, N'Town', N'domain drop "Town"', N'root', 1798582525654, 1798582525654, N'', N'drop', N'never', N'clean', N'held', 0, 0, 0, 0, 0, 0, 10, 0, 0, N'', N'', N'', 4, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"subject":"Town"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (26, N'bd4636e32ac68567c76f', N'failing', N'Failing', 9, N'City', N'cities.csv', N'root', 1798582541143, 1798582538671, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'', 0, 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes, values_dismissed, values_undismissed) VALUES (27, N'c204407dd71ee04020a9', N'failing', N'Failing', 0, N'Town', N'cities.csv', N'root', 1798582547410, 1798582543525, N'', N'add', N'no-errors', N'failed', N'failed', 0, 0, 0, 0, 0, 0, 0, 0, 0, N'', N'not-found', N'cities.csv: there is no domain "Town", only "City". To make it, set create, or list the domain in the settings file', 1, N'the import failed', N'failed', 0, N'', N'', 0, N'no-such-domain', N'{"file":"cities.csv","failure":[{"text":"there is no "},{"text":"domain","kind":1},{"text":" "},{"text":"\"Town\"","kind":1},{"text":", only "},{"text":"\"City\"","kind":1},{"text":". To make it, "},{"text":"set-create-or-list","kind":2}]}', N'', 0, 0);
SET IDENTITY_INSERT dqs.imports OFF;
GO
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'köln', 1, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'東京', 1, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'😀', 1, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'tbd', 1, 3, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'cologne', 1, NULL, N'Cologne', 2, N'Köln', NULL);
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
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'nyc', 1, 3, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (2, N'1.5', 2, NULL, N'1.5', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (3, N'ulm', 13, NULL, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'東京', 15, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'😀', 15, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'ulm', 16, 17, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'big apple', 15, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'cologne', 15, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'köln', 15, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'n/a', 15, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'new york', 15, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'nyc', 15, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'tbd', 15, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'😀', 18, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'big apple', 18, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'cologne', 18, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'köln', 18, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'n/a', 18, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'new york', 18, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'nyc', 18, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'tbd', 18, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'東京', 18, NULL, N'東京', 0, NULL, NULL);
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
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'nyc', 26, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'tbd', 26, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'😀', 26, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (9, N'東京', 26, NULL, N'東京', 0, NULL, NULL);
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
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (6, 19, NULL, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{"max_length":5}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (6, 0, 19, N'size', N'Size', N'{"format":1,"data_type":"decimal","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 23, 25, N'town', N'Town', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 25, NULL, N'town', N'Town', N'{"format":1,"data_type":"string","rules":{},"absent":true}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 0, 23, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (8, 24, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (8, 0, 24, N'city', N'City', N'{"format":1,"data_type":"string","rules":{},"absent":true}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (9, 0, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
GO
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'01409c563b373b6b91f1', N'kept', N'import', N'root', 1798582501763, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'04510adecaf7e6129f87', N'geo', N'discard', N'root', 1798582424575, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'089b1ec454a03b0108fb', N'failing', N'publish', N'root', 1798582542540, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'1ab042a2d961714917e2', N'geo', N'import', N'root', 1798582437199, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'1aded5c7fa7446750698', N'kept', N'publish', N'root', 1798582520800, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'1da4df9ee0bd573717ac', N'created', N'import', N'root', 1798582488365, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'209e1b4c1a44a5186aa1', N'geo', N'import', N'root', 1798582389229, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'21bbb4a2f5f7a034fdf2', N'kept', N'curate', N'root', 1798582506360, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'21ded09754627481437f', N'geo', N'import', N'root', 1798582442463, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'2479cf25aabd82fce5e5', N'erased', N'publish', N'root', 1798582469731, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'2edacf28a445ad61d5cf', N'kept', N'import', N'root', 1798582519549, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'35d8be4d20d5c4d93e4f', N'repeated', N'import', N'root', 1798582461733, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'3933d9967ae82dcfc841', N'erased', N'import', N'root', 1798582467751, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'3a19b983c4f49e454d36', N'geo', N'import', N'root', 1798582412934, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'4130d1c16c9674211a06', N'geo', N'publish', N'root', 1798582391301, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'4d8a27c32f852f020abd', N'kept', N'publish', N'root', 1798582502578, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'5c85ba66f3718ef6d96d', N'created', N'import', N'root', 1798582496384, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'60ef5643d5c8d545ce9b', N'geo', N'import', N'root', 1798582375031, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'62a96e42a55cb4f62eee', N'geo', N'import', N'root', 1798582420887, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'8bcb033b384ee895aabc', N'created', N'publish', N'root', 1798582490458, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'94839569ff51aca31ed6', N'geo', N'import', N'root', 1798582381114, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'99e6c1e7fa4a078e6c0c', N'erased', N'import', N'root', 1798582483357, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'a292647ce50946fe02d0', N'kept', N'import', N'root', 1798582510323, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ab6e4de76cef49305e00', N'kept', N'curate', N'root', 1798582515630, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'afd4f94538a3c94588d5', N'failing', N'import', N'root', 1798582541396, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'b3d8a703c4cfe8576543', N'erased', N'import', N'root', 1798582476374, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'b42cb34ea6bbb409cce8', N'geo', N'rollback', N'root', 1798582407352, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'c281c02d4173b2638ae3', N'failing', N'import', N'root', 1798582547484, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'c57046f68b48f1777a6d', N'geo', N'import', N'root', 1798582430418, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'cb1b64d29fe37ca8992e', N'kept', N'curate', N'root', 1798582526384, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ccacb0f615b92ce3dc75', N'geo', N'publish', N'root', 1798582414775, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'cd48680ac3f7c5071c09', N'geo', N'import', N'root', 1798582447174, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'e3c922db1ec043b1eff4', N'geo', N'publish', N'root', 1798582400498, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ea2b17193de8001e963c', N'geo', N'publish', N'root', 1798582376315, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ec459c4bab4d3f1a102c', N'geo', N'publish', N'root', 1798582383435, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ef11e08b69ae33d637d0', N'geo', N'import', N'root', 1798582399103, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'f78c94b6e1eff65c0b9b', N'repeated', N'import', N'root', 1798582454744, N'');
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
GO
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (1, 0, 1, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (1, 1, 1, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (1, 2, 1, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (3, 0, 1, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (5, 0, 1, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (15, 0, 4, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (15, 1, 4, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (15, 2, 4, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (18, 0, 5, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (18, 1, 5, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (18, 2, 5, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (20, 0, 7, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (20, 1, 7, 767, 0x6bc3b66c6e00636f6c6f676e6500);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (20, 2, 7, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (21, 0, 7, 811, 0x6b6f656c6e00636f6c6f676e65006b6f656c6e006bc3b66c6e00);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (26, 0, 9, 751, 0xe69db1e4baac00f09f988000);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (26, 1, 9, 112, 0x6e657720796f726b00626967206170706c65006e657720796f726b006e796300);
INSERT INTO dqs.synonym_keys (import_number, page, domain_id, bucket, packed) VALUES (26, 2, 9, 767, 0x6bc3b66c6e00636f6c6f676e6500);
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
