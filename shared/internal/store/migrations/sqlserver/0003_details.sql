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
