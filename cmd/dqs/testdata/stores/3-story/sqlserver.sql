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
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (1, NULL);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (2, 2);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (3, 2);
GO
SET IDENTITY_INSERT dqs.knowledge_bases ON;
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (1, N'geo', N'Geo', 6, 7, N'5bf12220f2fb14752b96');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (2, N'repeated', N'Repeated', 0, 0, N'77bcf159728d587f8233');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (3, N'erased', N'Erased', 1, 15, N'dc27a524a97b685128f6');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (4, N'created', N'Created', 1, 18, N'858f9d670db85f4b18ef');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (5, N'kept', N'Kept', 4, 24, N'd6d1762c5e9eb5616a6a');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (6, N'failing', N'Failing', 1, 26, N'd4d985c2f8e28b2ebcbe');
SET IDENTITY_INSERT dqs.knowledge_bases OFF;
GO
SET IDENTITY_INSERT dqs.domains ON;
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (1, 1, N'/64b89a96f5085369fdb0', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (2, 1, N'/d9ab3d6accfbce0e02c0', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (3, 2, N'/89ccd6ded7456da11680', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (4, 3, N'/fbd9e13f76c3988df987', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (5, 4, N'/2a500b915f01218fc3bb', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (6, 4, N'/d837e08e9d0750dc8c00', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (7, 5, N'/60fa746c0e23cb2e238c', N'Town');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (8, 5, N'/672d129584cd03de959d', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (9, 6, N'/6524b37ee94997db2ced', N'City');
SET IDENTITY_INSERT dqs.domains OFF;
GO
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 1, 1, 1798544396785, N'root', N'policy no-errors of import 4f2e341fadce665f178d', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 2, 2, 1798544406900, N'root', N'policy no-errors of import 24f8dc0fc37e2af7cfbf', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 3, 3, 1798544412709, N'root', N'policy no-errors of import 2441ed4f2c97ba73672c', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 4, 4, 1798544418264, N'root', N'policy no-errors of import c3e98c80cf6f493dfaf0', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 5, 6, 1798544423166, N'root', N'rollback to version 2', N'{"restores":2}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (1, 6, 7, 1798544429109, N'root', N'policy no-errors of import e62a3f513a45010aafe9', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (3, 1, 15, 1798544476677, N'root', N'policy no-errors of import 3f76c2c8c9994ae00a33', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (4, 1, 18, 1798544489191, N'root', N'policy no-errors of import 3efdbaa1479ec17da9a6', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 1, 20, 1798544496903, N'root', N'policy no-errors of import c39b3d4d19c5eb54e379', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 2, 21, 1798544499632, N'root', N'spelling', N'{"note":"spelling","isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 3, 23, 1798544508458, N'root', N'policy no-errors of import d6b25a4bdd045ef2cdc4', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (5, 4, 24, 1798544513417, N'root', N'policy no-errors of import f3d125736a57f7ab0db1', N'{"isAutomatic":true}');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details) VALUES (6, 1, 26, 1798544530998, N'root', N'policy no-errors of import 8d41e23e3134ff5aa614', N'{"isAutomatic":true}');
GO
SET IDENTITY_INSERT dqs.imports ON;
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (1, N'4f2e341fadce665f178d', N'geo', N'Geo', 1, N'City', N'cities.csv', N'root', 1798544395287, 1798544393873, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (2, N'24f8dc0fc37e2af7cfbf', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798544402379, 1798544397920, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 2, N'published in version 2', N'released', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (3, N'2441ed4f2c97ba73672c', N'geo', N'Geo', 1, N'City', N'fix.csv', N'root', 1798544411421, 1798544409617, N'', N'update', N'no-errors', N'clean', N'published', 0, 2, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 3, N'published in version 3', N'released', 0, N'', N'', 0, N'', N'{"file":"fix.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (4, N'c3e98c80cf6f493dfaf0', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798544416693, 1798544413617, N'', N'add', N'no-errors', N'clean', N'published', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (5, N'69db81f435e5928f59be', N'geo', N'Geo', 1, N'City', N'version 2', N'root', 1798544422494, 1798544422494, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 5, N'published in version 5', N'released', 0, N'', N'', 0, N'', N'{"version":2}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (6, N'01de052020f26baaa169', N'geo', N'Geo', 2, N'Size', N'version 2', N'root', 1798544423108, 1798544423108, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 1, 1, N'', N'', N'', 5, N'published in version 5', N'released', 1, N'', N'', 0, N'', N'{"version":2}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (7, N'e62a3f513a45010aafe9', N'geo', N'Geo', 1, N'City', N'gone.csv', N'root', 1798544426792, 1798544424546, N'', N'remove', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 0, 0, 1, 0, 8, N'', N'', N'', 6, N'published in version 6', N'released', 0, N'', N'', 0, N'', N'{"file":"gone.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (8, N'ccaf402f73afb3b7ddb9', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798544433031, 1798544430095, N'', N'add', N'never', N'clean', N'discarded', 0, 1, 0, 0, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'discarded by root', N'discarded', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (9, N'55ff1ff2b043e98f02af', N'geo', N'Geo', 0, N'City', N'faulty.csv', N'root', 1798544441687, 1798544439261, N'', N'add', N'no-errors', N'failed', N'failed', 0, 1, 0, 1, 0, 0, 0, 0, 0, N'rejected.csv', N'rows-rejected', N'faulty.csv: line 3: "9" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid). 1 row was rejected, so nothing was imported. Mend this file, not its rejects, and import it again, or set on_error to redirect', 6, N'the import failed', N'failed', 0, N'', N'', 0, N'rows-rejected', N'{"file":"faulty.csv","failure":[{"text":"line "},{"text":"3","kind":1},{"text":": "},{"text":"\"9\" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid)"},{"text":". "},{"text":"1 row was","kind":1},{"text":" rejected, so nothing was imported. "},{"text":"Mend this file, not its rejects, and import it again"},{"text":"or-redirect","kind":2}],"reading":{"settings":{},"columns":[{"name":"Value","role":"value"},{"name":"Type","role":"type"}]}}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (10, N'd112f64b40adfc88f9a1', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798544450850, 1798544444026, N'', N'add', N'never', N'clean', N'held', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 6, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (11, N'6d864327f28e92913be3', N'geo', N'Geo', 1, N'City', N'faulty.csv', N'root', 1798544455938, 1798544453022, N'', N'add', N'no-errors', N'errors', N'pending', 12, 1, 0, 1, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'import 0347b24f901f9829ce72 mended it, and the next publication will release it', N'mended', 0, N'', N'', 0, N'', N'{"file":"faulty.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (12, N'0347b24f901f9829ce72', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798544460641, 1798544458230, N'', N'add', N'no-errors', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 9, N'', N'', N'', 6, N'import d112f64b40adfc88f9a1 of "sizes.csv" into "Size" is held for review', N'behind-hold', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (13, N'9aee0a96a2f7454444e4', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798544468131, 1798544464234, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (14, N'8285fbc9505a4344513b', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798544471053, 1798544469569, N'', N'add', N'never', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (15, N'3f76c2c8c9994ae00a33', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798544475727, 1798544473236, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (16, N'1f7d49e4ae4582b10153', N'erased', N'Erased', 4, N'City', N'ulm.csv', N'root', 1798544480271, 1798544477822, N'', N'add', N'never', N'clean', N'pending', 17, 1, 0, 0, 1, 0, 0, 0, 10, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0, N'', N'{"file":"ulm.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (17, N'c0edd88cb82bcd1e10ff', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798544482900, 1798544481525, N'', N'replace', N'never', N'clean', N'pending', 17, 0, 6, 0, 0, 0, 1, 0, 9, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (18, N'3efdbaa1479ec17da9a6', N'created', N'Created', 5, N'City', N'cities.csv', N'root', 1798544487403, 1798544485486, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (19, N'd998e1a7709e5a905ed4', N'created', N'Created', 6, N'Size', N'sizes.csv', N'root', 1798544491787, 1798544490042, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 1, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"file":"sizes.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (20, N'c39b3d4d19c5eb54e379', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798544495219, 1798544493261, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (21, N'7e51651ed7cc6b01f259', N'kept', N'Kept', 7, N'City', N'value rename "Köln" to "Koeln"', N'root', 1798544499298, 1798544499298, N'', N'edit', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 1, 2, 0, 0, 10, N'', N'', N'', 2, N'published in version 2', N'released', 0, N'', N'spelling', 0, N'', N'{"edit":{"action":"rename","value":"Köln","other":"Koeln"}}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (22, N'f0856defa91308d4ea8f', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798544503388, 1798544500913, N'', N'replace', N'no-errors', N'clean', N'unchanged', 0, 0, 6, 0, 0, 0, 0, 0, 10, N'', N'', N'', 2, N'there is nothing new to publish', N'nothing-new', 0, N'', N'', 3, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (23, N'd6b25a4bdd045ef2cdc4', N'kept', N'Kept', 7, N'Town', N'domain rename "City" to "Town"', N'root', 1798544508271, 1798544508271, N'', N'rename', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 0, 10, N'', N'', N'', 3, N'published in version 3', N'released', 1, N'', N'', 0, N'', N'{"subject":"City","newName":"Town"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (24, N'f3d125736a57f7ab0db1', N'kept', N'Kept', 8, N'City', N'titled.csv', N'root', 1798544512277, 1798544509849, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'line 2 is taken for the header, and what is above it is not read', N'', 0, N'', N'{"file":"titled.csv","warnings":[[{"text":"line "},{"text":"2","kind":1},{"text":" is taken for the header, and what is above it is not read"}]]}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (25, N'cebc787f53405fdeb92c', N'kept', N'Kept', 7, N'Town', N'domain drop "Town"', N'root', 1798544516803, 1798544516803, N'', N'drop', N'never', N'clean', N'held', 0, 0, 0, 0, 0, 0, 10, 0, 0, N'', N'', N'', 4, N'the publish policy is never', N'policy-never', 1, N'', N'', 0, N'', N'{"subject":"Town"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (26, N'8d41e23e3134ff5aa614', N'failing', N'Failing', 9, N'City', N'cities.csv', N'root', 1798544529943, 1798544527449, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0, N'', N'{"file":"cities.csv"}', N'');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept, error_reason, details, fixes) VALUES (27, N'5e936fba2e2b19ad6427', N'failing', N'Failing', 0, N'Town', N'cities.csv', N'root', 1798544535439, 1798544531789, N'', N'add', N'no-errors', N'failed', N'failed', 0, 0, 0, 0, 0, 0, 0, 0, 0, N'', N'not-found', N'cities.csv: there is no domain "Town", only "City". To make it, set create, or list the domain in the settings file', 1, N'the import failed', N'failed', 0, N'', N'', 0, N'no-such-domain', N'{"file":"cities.csv","failure":[{"text":"there is no "},{"text":"domain","kind":1},{"text":" "},{"text":"\"Town\"","kind":1},{"text":", only "},{"text":"\"City\"","kind":1},{"text":". To make it, "},{"text":"set-create-or-list","kind":2}]}', N'');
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
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'02218272cb5a006e5ff5', N'geo', N'import', N'root', 1798544395494, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'08f64bab49ab90f74ffb', N'created', N'import', N'root', 1798544487615, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'13d7408606f341385678', N'geo', N'import', N'root', 1798544411906, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'18df68b1f143ce41528d', N'geo', N'publish', N'root', 1798544418601, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'2b90a04ff56205195f71', N'kept', N'publish', N'root', 1798544513651, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'31c982f81a43ad3ca896', N'kept', N'curate', N'root', 1798544499689, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'34f40347c64da75f863d', N'erased', N'import', N'root', 1798544475978, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'3c167fbd086a311459d8', N'geo', N'publish', N'root', 1798544407511, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'40046eb169c3c510aae3', N'geo', N'import', N'root', 1798544416997, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'42184edf82e4ad368693', N'geo', N'publish', N'root', 1798544429118, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'499d68d2c4623bef7017', N'geo', N'rollback', N'root', 1798544423265, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'4c92003a4439ee3b1c92', N'erased', N'import', N'root', 1798544480723, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'5bf12220f2fb14752b96', N'geo', N'import', N'root', 1798544461511, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'622ce6becadc394a08f5', N'geo', N'import', N'root', 1798544451201, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'677c7ab3f547c0e8dbc8', N'geo', N'discard', N'root', 1798544437729, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'6f2f30a03fac825ab181', N'created', N'publish', N'root', 1798544489265, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'71e77b044a7d4e55ae74', N'geo', N'import', N'root', 1798544433807, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'77bcf159728d587f8233', N'repeated', N'import', N'root', 1798544471648, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'846757081e3c748996a2', N'failing', N'import', N'root', 1798544535501, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'849f9533c839e803fafa', N'kept', N'import', N'root', 1798544512544, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'858f9d670db85f4b18ef', N'created', N'import', N'root', 1798544492007, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'8b7f106ba65e387dba45', N'kept', N'import', N'root', 1798544495593, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'8c5fc0428054f2a08a37', N'geo', N'import', N'root', 1798544403371, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'8da05996a1b8adea97ee', N'geo', N'import', N'root', 1798544456782, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'92a98190aacd4b43f5a0', N'geo', N'import', N'root', 1798544442448, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'9933110f95187cd855b6', N'geo', N'publish', N'root', 1798544396853, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'9f868ee2dea19423e9b5', N'geo', N'import', N'root', 1798544427492, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'acae0208b9bb30ed7919', N'kept', N'import', N'root', 1798544503618, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ba619a95e5559a15ef8b', N'kept', N'curate', N'root', 1798544508552, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'c09b852bbf8b614d61d4', N'failing', N'import', N'root', 1798544530127, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ca998552a51213124cdb', N'repeated', N'import', N'root', 1798544468492, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'ce83b9b0c88a71ad8927', N'erased', N'publish', N'root', 1798544476683, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'd4d985c2f8e28b2ebcbe', N'failing', N'publish', N'root', 1798544531007, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'd5a575f7efa2370bc9b2', N'kept', N'publish', N'root', 1798544496971, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'd6d1762c5e9eb5616a6a', N'kept', N'curate', N'root', 1798544517244, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'dc27a524a97b685128f6', N'erased', N'import', N'root', 1798544483771, N'');
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer) VALUES (N'e30b9b9bd1e4312c78bc', N'geo', N'publish', N'root', 1798544412716, N'');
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
