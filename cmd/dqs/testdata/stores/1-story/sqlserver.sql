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
INSERT INTO dqs.schema_version (version) VALUES (1);
GO
SET IDENTITY_INSERT dqs.knowledge_bases ON;
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import) VALUES (1, N'geo', N'Geo', 6, 7);
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import) VALUES (2, N'repeated', N'Repeated', 0, 0);
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import) VALUES (3, N'erased', N'Erased', 1, 15);
INSERT INTO dqs.knowledge_bases (id, name_key, name, version, last_import) VALUES (4, N'created', N'Created', 1, 18);
SET IDENTITY_INSERT dqs.knowledge_bases OFF;
GO
SET IDENTITY_INSERT dqs.domains ON;
INSERT INTO dqs.domains (id, kb_id, name_key, name, data_type, rules) VALUES (1, 1, N'city', N'City', N'string', N'{}');
INSERT INTO dqs.domains (id, kb_id, name_key, name, data_type, rules) VALUES (2, 1, N'size', N'Size', N'decimal', N'{"max_length":5}');
INSERT INTO dqs.domains (id, kb_id, name_key, name, data_type, rules) VALUES (3, 2, N'city', N'City', N'string', N'{}');
INSERT INTO dqs.domains (id, kb_id, name_key, name, data_type, rules) VALUES (4, 3, N'city', N'City', N'string', N'{}');
INSERT INTO dqs.domains (id, kb_id, name_key, name, data_type, rules) VALUES (5, 4, N'city', N'City', N'string', N'{}');
INSERT INTO dqs.domains (id, kb_id, name_key, name, data_type, rules) VALUES (6, 4, N'size', N'Size', N'decimal', N'{"max_length":5}');
SET IDENTITY_INSERT dqs.domains OFF;
GO
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 1, 1, 1798266541118, N'root', N'policy no-errors of import 1ac6d393c106360c259a');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 2, 2, 1798266542927, N'root', N'policy no-errors of import 0dae6f9625dd5077bcb0');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 3, 3, 1798266545338, N'root', N'policy no-errors of import fe77cf57970c50ae1893');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 4, 4, 1798266547175, N'root', N'policy no-errors of import e3bbad2ad83b719d3148');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 5, 6, 1798266548839, N'root', N'rollback to version 2');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (1, 6, 7, 1798266551417, N'root', N'policy no-errors of import a658ac4e6d6a39aff013');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (3, 1, 15, 1798266568442, N'root', N'policy no-errors of import e54dcc8aae4c4cff3874');
INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note) VALUES (4, 1, 18, 1798266574017, N'root', N'policy no-errors of import f749b029d9e67bffed2b');
GO
SET IDENTITY_INSERT dqs.imports ON;
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (1, N'1ac6d393c106360c259a', N'geo', N'Geo', 1, N'City', N'cities.csv', N'root', 1798266540667, 1798266539874, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'{}', N'', N'', N'', 1, N'published in version 1');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (2, N'0dae6f9625dd5077bcb0', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798266542365, 1798266541661, N'', N'add', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'{"max_length":5}', N'', N'', N'', 2, N'published in version 2');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (3, N'fe77cf57970c50ae1893', N'geo', N'Geo', 1, N'City', N'fix.csv', N'root', 1798266544427, 1798266543496, N'', N'update', N'no-errors', N'clean', N'published', 0, 2, 0, 0, 0, 4, 0, 0, 9, N'{}', N'', N'', N'', 3, N'published in version 3');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (4, N'e3bbad2ad83b719d3148', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798266546674, 1798266545724, N'', N'add', N'no-errors', N'clean', N'published', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'{"max_length":9,"pattern":"[\\d.'']+"}', N'', N'', N'', 4, N'published in version 4');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (5, N'caeeacad442c4fdbda35', N'geo', N'Geo', 1, N'City', N'version 2', N'root', 1798266548193, 1798266548193, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 4, 0, 0, 9, N'{}', N'', N'', N'', 5, N'published in version 5');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (6, N'1c902333bb5a50ceb6e6', N'geo', N'Geo', 2, N'Size', N'version 2', N'root', 1798266548193, 1798266548193, N'', N'rollback', N'always', N'clean', N'published', 0, 0, 0, 0, 0, 0, 0, 1, 1, N'{"max_length":5}', N'', N'', N'', 5, N'published in version 5');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (7, N'a658ac4e6d6a39aff013', N'geo', N'Geo', 1, N'City', N'gone.csv', N'root', 1798266550360, 1798266549340, N'', N'remove', N'no-errors', N'clean', N'published', 0, 1, 0, 0, 0, 0, 1, 0, 8, N'{}', N'', N'', N'', 6, N'published in version 6');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (8, N'1192228188333252c8a3', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798266553096, 1798266551987, N'', N'add', N'never', N'clean', N'discarded', 0, 1, 0, 0, 1, 0, 0, 0, 9, N'{}', N'', N'', N'', 6, N'discarded by root');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (9, N'0c43e34dde33031a0c15', N'geo', N'Geo', 0, N'City', N'faulty.csv', N'root', 1798266556340, 1798266555468, N'', N'add', N'no-errors', N'failed', N'failed', 0, 1, 0, 1, 0, 0, 0, 0, 0, N'{}', N'rejected.csv', N'rows-rejected', N'faulty.csv: line 3: "9" is not a type: use 0 (Correct), 1 (Error) or 2 (Invalid). 1 row was rejected, so nothing was imported. Mend this file, not its rejects, and import it again, or set on_error to redirect', 6, N'the import failed');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (10, N'be53e35ed42691266820', N'geo', N'Geo', 2, N'Size', N'sizes.csv', N'root', 1798266558325, 1798266557413, N'', N'add', N'never', N'clean', N'held', 0, 0, 1, 0, 0, 0, 0, 1, 1, N'{"max_length":9,"pattern":"[\\d.'']+"}', N'', N'', N'', 6, N'the publish policy is never');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (11, N'1f404fd50c3a7c00fb29', N'geo', N'Geo', 1, N'City', N'faulty.csv', N'root', 1798266559844, 1798266558946, N'', N'add', N'no-errors', N'errors', N'pending', 12, 1, 0, 1, 1, 0, 0, 0, 9, N'{}', N'', N'', N'', 6, N'1 row was rejected');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (12, N'cfdc887bf7d7ae40637f', N'geo', N'Geo', 1, N'City', N'ulm.csv', N'root', 1798266562101, 1798266561069, N'', N'add', N'no-errors', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 9, N'{}', N'', N'', N'', 6, N'import be53e35ed42691266820 of "sizes.csv" into "Size" is held for review');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (13, N'fec76a5ec1ea6729ff10', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798266564564, 1798266563677, N'', N'add', N'never', N'clean', N'pending', 14, 1, 0, 0, 1, 0, 0, 0, 1, N'{}', N'', N'', N'', 0, N'the publish policy is never');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (14, N'21bf88ec3a1667b87c0f', N'repeated', N'Repeated', 3, N'City', N'ulm.csv', N'root', 1798266566524, 1798266565251, N'', N'add', N'never', N'clean', N'pending', 0, 0, 1, 0, 0, 0, 0, 0, 1, N'{}', N'', N'', N'', 0, N'the publish policy is never');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (15, N'e54dcc8aae4c4cff3874', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798266568169, 1798266567185, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'{}', N'', N'', N'', 1, N'published in version 1');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (16, N'06e6d4d30656c8399af5', N'erased', N'Erased', 4, N'City', N'ulm.csv', N'root', 1798266569852, 1798266568989, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 10, N'{}', N'', N'', N'', 1, N'the publish policy is never');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (17, N'a2a2ad1ed6dfd667739f', N'erased', N'Erased', 4, N'City', N'cities.csv', N'root', 1798266571811, 1798266570835, N'', N'replace', N'never', N'clean', N'held', 0, 0, 6, 0, 0, 0, 1, 0, 9, N'{}', N'', N'', N'', 1, N'the publish policy is never');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (18, N'f749b029d9e67bffed2b', N'created', N'Created', 5, N'City', N'cities.csv', N'root', 1798266573563, 1798266572758, N'', N'add', N'no-errors', N'clean', N'published', 0, 6, 0, 0, 9, 0, 0, 0, 9, N'{}', N'', N'', N'', 1, N'published in version 1');
INSERT INTO dqs.imports (number, import_id, kb_key, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer, mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected, values_added, values_changed, values_removed, rules_changed, domain_size, domain_rules, rejects, error_code, error_message, version, reason) VALUES (19, N'd3bf069d66f3215a7d92', N'created', N'Created', 6, N'Size', N'sizes.csv', N'root', 1798266575729, 1798266574578, N'', N'add', N'never', N'clean', N'held', 0, 1, 0, 0, 1, 0, 0, 0, 1, N'{"max_length":5}', N'', N'', N'', 1, N'the publish policy is never');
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
