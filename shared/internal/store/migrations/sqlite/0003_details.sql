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
