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
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (1, NULL);
INSERT INTO dqs.schema_version (version, oldest_program) VALUES (2, 2);
GO
SET IDENTITY_INSERT dqs.knowledge_bases ON;
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (1, N'geo', N'Geo', 6, 7, N'7535d62799f6b072b7cf');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (2, N'repeated', N'Repeated', 0, 0, N'85b06cec909ece2db456');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (3, N'erased', N'Erased', 1, 15, N'fa4f4ce0f91d81f7258d');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (4, N'created', N'Created', 1, 18, N'5e326c52aad906666215');
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import, draft_id) VALUES (5, N'kept', N'Kept', 4, 24, N'0fe1dca59a2873da2ca1');
SET IDENTITY_INSERT dqs.knowledge_bases OFF;
GO
SET IDENTITY_INSERT dqs.domains ON;
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (1, 1, N'/6683687976ed29af9b30', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (2, 1, N'/c046ef893c72213aa7a7', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (3, 2, N'/5eabea167e3ba2aa2132', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (4, 3, N'/def0861c9a4af821875c', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (5, 4, N'/cfab66ed4b2e49b38814', N'City');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (6, 4, N'/7ca7f426eca8d3e94af8', N'Size');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (7, 5, N'/0eba6fa29777fe6cd54f', N'Town');
INSERT INTO dqs.domains (id, kb_id, name_key, name) VALUES (8, 5, N'/186ead6f5dacae30f636', N'City');
SET IDENTITY_INSERT dqs.domains OFF;
GO
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 1, 1, 1798270081196, N'root', N'policy no-errors of import 3f5bbd13277306232de4');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 2, 2, 1798270083371, N'root', N'policy no-errors of import d2ae9c7133a35ddd1d0b');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 3, 3, 1798270085970, N'root', N'policy no-errors of import 00276238dccf282b5727');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 4, 4, 1798270088164, N'root', N'policy no-errors of import d6e84de8e44f88ec8291');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 5, 6, 1798270090339, N'root', N'rollback to version 2');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 6, 7, 1798270093005, N'root', N'policy no-errors of import 3a964614310081087f1d');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (3, 1, 15, 1798270109272, N'root', N'policy no-errors of import f0a74f70f1bae3642099');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (4, 1, 18, 1798270115208, N'root', N'policy no-errors of import 56c66ee0e145122d886d');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (5, 1, 20, 1798270118710, N'root', N'policy no-errors of import af1a1a46fa62c73e2b7f');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (5, 2, 21, 1798270120622, N'root', N'spelling');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (5, 3, 23, 1798270124510, N'root', N'policy no-errors of import 8a0aab08755bf3b68dea');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (5, 4, 24, 1798270127266, N'root', N'policy no-errors of import d215476d4ea2cc20f4b8');
GO
SET IDENTITY_INSERT dqs.imports ON;
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (1, N'3f5bbd13277306232de4', N'geo', N'Geo', 1, N'City', N'cities.csv', N'root', 1798270080546, 1798270078966, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (2, N'd2ae9c7133a35ddd1d0b', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798270082798, 1798270081574, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 2, N'published in version 2', N'released', 1, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (3, N'00276238dccf282b5727', N'geo', N'Geo', 1, N'City', N'fix.csv', N'root', 1798270085239, 1798270084138, N'', N'update', N'no-errors', N'clean', N'published', 0, 2, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 3, N'published in version 3', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (4, N'd6e84de8e44f88ec8291', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798270087427, 1798270086379, N'', N'add', N'no-errors', N'clean', N'published', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (5, N'346d6bc56a740bfcf4e9', N'geo', N'Geo', 1, N'City', N'version 2', N'root', 1798270089958, 1798270089958, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 4, 0, 0, 9, N'', N'', N'', 5, N'published in version 5', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (6, N'a22c4d50c2f350f7956f', N'geo', N'Geo', 2, N'Size', N'version 2', N'root', 1798270090303, 1798270090303, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 1, 1, N'', N'', N'', 5, N'published in version 5', N'released', 1, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (7, N'3a964614310081087f1d', N'geo', N'Geo', 1, N'City', N'gone.csv', N'root', 1798270092160, 1798270090928, N'', N'remove', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 0, 0, 1, 0, 8, N'', N'', N'', 6, N'published in version 6', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (8, N'd2f29f797f077c6e8e48', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798270094589, 1798270093388, N'', N'add', N'never', N'clean', N'discarded', 0, 1, 0, 0, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'discarded by root', N'discarded', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (9, N'7af785e6b8c194e10774', N'geo', N'Geo', 0, N'City', N'faulty.csv', N'root', 1798270097524, 1798270096794, N'', N'add', N'no-errors', N'failed', N'failed', 0, 1, 0, 1, 0, 0, 0, 0, 0, N'rejected.csv', N'rows-rejected', N'faulty.csv: line 3: "9" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid). 1 row was rejected, so nothing was imported. Mend this file, not its rejects, and import it again, or set on_error to redirect', 6, N'the import failed', N'failed', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (10, N'543a4517176aa13ec810', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798270099430, 1798270098418, N'', N'add', N'never', N'clean', N'held', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'', N'', N'', 6, N'the publish policy is never', N'policy-never', 1, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (11, N'37d26ea28b8097cc0113', N'geo', N'Geo', 1, N'City', N'faulty.csv', N'root', 1798270101115, 1798270099982, N'', N'add', N'no-errors', N'errors', N'pending', 12, 1, 0, 1, 1, 0, 0, 0, 9, N'', N'', N'', 6, N'import b3ff882400afaa9b8b8a mended it, and the next publication will release it', N'mended', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (12, N'b3ff882400afaa9b8b8a', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798270102811, 1798270101886, N'', N'add', N'no-errors', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 9, N'', N'', N'', 6, N'import 543a4517176aa13ec810 of "sizes.csv" into "Size" is held for review', N'behind-hold', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (13, N'80948969a385689231f8', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798270104962, 1798270103851, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (14, N'8b4306838de3bb450eb7', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798270106493, 1798270105548, N'', N'add', N'never', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 1, N'', N'', N'', 0, N'the publish policy is never', N'policy-never', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (15, N'f0a74f70f1bae3642099', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798270108562, 1798270107433, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (16, N'fc38a7874f3a870f6e39', N'erased', N'Erased', 4, N'City', N'ulm.csv', N'root', 1798270110871, 1798270109612, N'', N'add', N'never', N'clean', N'pending', 17, 1, 0, 0, 1, 0, 0, 0, 10, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (17, N'288ba4a5d445abea535b', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798270113095, 1798270112016, N'', N'replace', N'never', N'clean', N'pending', 17, 0, 6, 0, 0, 0, 1, 0, 9, N'', N'', N'', 1, N'all that it changed is again as published, so it needs no review', N'erased', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (18, N'56c66ee0e145122d886d', N'created', N'Created', 5, N'City', N'cities.csv', N'root', 1798270114754, 1798270113922, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (19, N'76381bb5f9fb71ac0b23', N'created', N'Created', 6, N'Size', N'sizes.csv', N'root', 1798270116335, 1798270115499, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 1, 1, N'', N'', N'', 1, N'the publish policy is never', N'policy-never', 1, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (20, N'af1a1a46fa62c73e2b7f', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798270117982, 1798270116899, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'', N'', N'', 1, N'published in version 1', N'released', 0, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (21, N'b1ef93977a0128d6ada1', N'kept', N'Kept', 7, N'City', N'value rename "Köln" to "Koeln"', N'root', 1798270120505, 1798270120505, N'', N'edit', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 1, 2, 0, 0, 10, N'', N'', N'', 2, N'published in version 2', N'released', 0, N'', N'spelling', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (22, N'62ae13a3b4bc7a322eea', N'kept', N'Kept', 7, N'City', N'cities.csv', N'root', 1798270122407, 1798270121088, N'', N'replace', N'no-errors', N'clean', N'unchanged', 0, 0, 6, 0, 0, 0, 0, 0, 10, N'', N'', N'', 2, N'there is nothing new to publish', N'nothing-new', 0, N'', N'', 3);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (23, N'8a0aab08755bf3b68dea', N'kept', N'Kept', 7, N'Town', N'domain rename "City" to "Town"', N'root', 1798270124421, 1798270124421, N'', N'rename', N'no-errors', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 0, 10, N'', N'', N'', 3, N'published in version 3', N'released', 1, N'', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (24, N'd215476d4ea2cc20f4b8', N'kept', N'Kept', 8, N'City', N'titled.csv', N'root', 1798270126682, 1798270125183, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'', N'', N'', 4, N'published in version 4', N'released', 1, N'line 2 is taken for the header, and what is above it is not read', N'', 0);
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, rejects, error_code, error_message, version, reason, reason_code, definition_changed, warnings, note, values_kept) VALUES (25, N'e04c71bcd9034e4afe46', N'kept', N'Kept', 7, N'Town', N'domain drop "Town"', N'root', 1798270129440, 1798270129440, N'', N'drop', N'never', N'clean', N'held', 0, 0, 0, 0, 0, 0, 10, 0, 0, N'', N'', N'', 4, N'the publish policy is never', N'policy-never', 1, N'', N'', 0);
SET IDENTITY_INSERT dqs.imports OFF;
GO
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'cologne', 1, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'köln', 1, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'東京', 1, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'😀', 1, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'n/a', 1, 7, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'ulm', 11, NULL, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'big apple', 1, 3, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (1, N'new york', 1, 3, N'New York', 0, NULL, NULL);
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
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (2, N'1.5', 2, NULL, N'1.5', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (3, N'ulm', 13, NULL, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'big apple', 15, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'cologne', 15, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'köln', 15, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'n/a', 15, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'new york', 15, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'nyc', 15, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'tbd', 15, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'東京', 15, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'😀', 15, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (4, N'ulm', 16, 17, N'Ulm', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'köln', 18, NULL, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'n/a', 18, NULL, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'new york', 18, NULL, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'nyc', 18, NULL, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'tbd', 18, NULL, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'東京', 18, NULL, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'😀', 18, NULL, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'big apple', 18, NULL, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (5, N'cologne', 18, NULL, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (6, N'1.5', 19, NULL, N'1.5', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'tbd', 20, 25, N'tbd', 1, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'東京', 20, 25, N'東京', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'😀', 20, 25, N'😀', 2, N'東京', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'cologne', 20, 21, N'Cologne', 2, N'Köln', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'köln', 20, 21, N'Köln', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'big apple', 20, 25, N'Big Apple', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'cologne', 21, 25, N'Cologne', 2, N'Koeln', 1);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'koeln', 21, 25, N'Koeln', 0, NULL, 1);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'köln', 21, 25, N'Köln', 2, N'Koeln', 1);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'n/a', 20, 25, N'n/a', 2, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'new york', 20, 25, N'New York', 0, NULL, NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (7, N'nyc', 20, 25, N'NYC', 2, N'New York', NULL);
INSERT INTO dqs.domain_values (domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES (8, N'ulm', 24, NULL, N'Ulm', 0, NULL, NULL);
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
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 25, NULL, N'town', N'Town', N'{"format":1,"data_type":"string","rules":{},"absent":true}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (7, 0, 23, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (8, 0, 24, N'city', N'City', N'{"format":1,"data_type":"string","rules":{},"absent":true}');
INSERT INTO dqs.definitions (domain_id, from_import, to_import, name_key, name, body) VALUES (8, 24, NULL, N'city', N'City', N'{"format":1,"data_type":"string","rules":{}}');
GO
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'0995c15764e44105a3b7', N'kept', N'publish', N'root', 1798270118769);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'09b0979cc2bebb9db29a', N'geo', N'import', N'root', 1798270085609);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'09c28e025c6d3f5cd30d', N'geo', N'import', N'root', 1798270097860);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'0fe1dca59a2873da2ca1', N'kept', N'curate', N'root', 1798270129814);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'124f75169c976a45ebdf', N'kept', N'import', N'root', 1798270126818);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'23ec612f83293198c803', N'erased', N'import', N'root', 1798270111284);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'26ae497ca4cf6c9f87dd', N'kept', N'curate', N'root', 1798270120647);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'2a3f246c99ad37e4d2a3', N'geo', N'publish', N'root', 1798270083551);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'2bc170def892280d9b94', N'geo', N'import', N'root', 1798270101447);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'2f8b6d101046e122e221', N'kept', N'curate', N'root', 1798270124554);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'32113b102eb580278b15', N'geo', N'publish', N'root', 1798270081199);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'3adbbe71d45a9e444deb', N'kept', N'publish', N'root', 1798270127299);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'3cd9abc4287f299c5657', N'erased', N'import', N'root', 1798270108748);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'3e783eb8b378a318f9a1', N'created', N'import', N'root', 1798270114876);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'411f609d8093230eacf4', N'geo', N'discard', N'root', 1798270096282);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'44133986052ea3c13a7c', N'geo', N'publish', N'root', 1798270088344);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'4eecdd948cb27b30cf16', N'geo', N'publish', N'root', 1798270085973);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'50369ab9e36bc7173ea3', N'geo', N'publish', N'root', 1798270093008);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'5e326c52aad906666215', N'created', N'import', N'root', 1798270116489);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'5ffbf37d15d11ab9e693', N'geo', N'import', N'root', 1798270094964);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'7535d62799f6b072b7cf', N'geo', N'import', N'root', 1798270103149);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'85b06cec909ece2db456', N'repeated', N'import', N'root', 1798270106913);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'936c02d9c064e9b69246', N'geo', N'import', N'root', 1798270080715);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'9f13c50ec1bfafb93884', N'geo', N'rollback', N'root', 1798270090383);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'a243c0fa60329683b364', N'erased', N'publish', N'root', 1798270109276);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'a63e059c6e0b6088d49a', N'kept', N'import', N'root', 1798270118166);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'aba25b32e58ebc7a8ac8', N'geo', N'import', N'root', 1798270087600);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'c072b2f1eed6cb28d317', N'geo', N'import', N'root', 1798270092610);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'cd3c8da3b3585a97b07b', N'kept', N'import', N'root', 1798270122509);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'dee6c91bac64b760d8d2', N'geo', N'import', N'root', 1798270099544);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'e1624e7a782e63044d23', N'created', N'publish', N'root', 1798270115211);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'f6baa74b6cc32f0fa973', N'geo', N'import', N'root', 1798270082975);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'fa4f4ce0f91d81f7258d', N'erased', N'import', N'root', 1798270113496);
INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at) VALUES (N'ff63fd39d48da9f5a6ff', N'repeated', N'import', N'root', 1798270105077);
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
