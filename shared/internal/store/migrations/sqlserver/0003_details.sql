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
