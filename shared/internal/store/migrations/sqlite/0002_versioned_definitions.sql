-- The lowest SchemaVersion that a program may have. NULL means the row's own version.
ALTER TABLE dqs_schema_version ADD COLUMN oldest_program INTEGER
GO
ALTER TABLE dqs_knowledge_bases ADD COLUMN draft_id TEXT NOT NULL DEFAULT '00000000000000000000'
GO
ALTER TABLE dqs_imports ADD COLUMN reason_code TEXT NOT NULL DEFAULT ''
GO
ALTER TABLE dqs_imports ADD COLUMN definition_changed INTEGER NOT NULL DEFAULT 0
GO
ALTER TABLE dqs_imports ADD COLUMN warnings TEXT NOT NULL DEFAULT ''
GO
ALTER TABLE dqs_imports ADD COLUMN note TEXT NOT NULL DEFAULT ''
GO
ALTER TABLE dqs_imports ADD COLUMN values_kept INTEGER NOT NULL DEFAULT 0
GO
-- 1 or NULL, so that a row without a pin costs nothing more.
ALTER TABLE dqs_domain_values ADD COLUMN pinned INTEGER
GO
CREATE TABLE dqs_definitions (
    domain_id   INTEGER NOT NULL REFERENCES dqs_domains (id),
    from_import INTEGER NOT NULL,
    to_import   INTEGER,
    name_key    TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    body        TEXT    NOT NULL,
    PRIMARY KEY (domain_id, from_import)
) STRICT
GO
CREATE TABLE dqs_operations (
    operation_id TEXT    NOT NULL PRIMARY KEY,
    kb_key       TEXT    NOT NULL,
    kind         TEXT    NOT NULL,
    actor        TEXT    NOT NULL,
    done_at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID
GO
CREATE TABLE dqs_changed_keys (
    import_number INTEGER NOT NULL,
    page          INTEGER NOT NULL,
    first_key     TEXT    NOT NULL,
    packed        BLOB    NOT NULL,
    PRIMARY KEY (import_number, page)
) STRICT
GO
CREATE TABLE dqs_synonym_keys (
    import_number INTEGER NOT NULL,
    page          INTEGER NOT NULL,
    domain_id     INTEGER NOT NULL,
    bucket        INTEGER NOT NULL,
    packed        BLOB    NOT NULL,
    PRIMARY KEY (import_number, page)
) STRICT
GO
CREATE INDEX dqs_synonym_keys_by_bucket ON dqs_synonym_keys (domain_id, bucket)
GO
CREATE TABLE dqs_outbox (
    kb_id   INTEGER NOT NULL REFERENCES dqs_knowledge_bases (id),
    version INTEGER NOT NULL,
    PRIMARY KEY (kb_id, version)
) STRICT
GO
INSERT INTO dqs_outbox (kb_id, version) SELECT id, version FROM dqs_knowledge_bases WHERE version > 0
GO
-- Schema 1 kept a domain's first rules outside the versions. If the import that
-- brought them is still in the draft, they become its change, to be reviewed.
UPDATE dqs_imports SET rules_changed = 1
WHERE state IN ('pending', 'held') AND domain_rules <> '{}'
  AND number IN (SELECT MIN(number) FROM dqs_imports GROUP BY domain_id)
GO
UPDATE dqs_domains SET rules = '{}'
WHERE id IN (SELECT domain_id FROM dqs_imports
             WHERE rules_changed = 1 AND number IN (SELECT MIN(number) FROM dqs_imports GROUP BY domain_id))
GO
UPDATE dqs_imports SET definition_changed = 1 WHERE rules_changed = 1
GO
INSERT INTO dqs_definitions (domain_id, from_import, to_import, name_key, name, body)
SELECT d.id, r.from_import,
       (SELECT MIN(n.number) FROM dqs_imports n
        WHERE n.domain_id = d.id AND n.number > r.from_import AND n.rules_changed = 1 AND n.state <> 'discarded'),
       d.name_key, d.name, '{"format":1,"data_type":"' || d.data_type || '","rules":' || r.rules || '}'
FROM dqs_domains d
JOIN (SELECT id AS domain_id, 0 AS from_import, rules FROM dqs_domains
      UNION ALL
      SELECT domain_id, number, domain_rules FROM dqs_imports WHERE rules_changed = 1 AND state <> 'discarded') r ON r.domain_id = d.id
GO
-- Without these, a program of schema 1 that is still running fails and writes nothing.
ALTER TABLE dqs_imports DROP COLUMN domain_rules
GO
ALTER TABLE dqs_domains DROP COLUMN data_type
GO
ALTER TABLE dqs_domains DROP COLUMN rules
