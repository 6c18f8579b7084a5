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
