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
