package problem

// Reason says why there is a problem. Programs read it as errorReason, and the ledger stores it,
// so a released reason never changes. docs/errors.md lists them.
type Reason string

// Names, and what they name.
const (
	BadName             Reason = "bad-name"
	NameTaken           Reason = "name-taken"
	NoSuchKnowledgeBase Reason = "no-such-knowledge-base"
	NoSuchDomain        Reason = "no-such-domain"
	NoSuchPolicy        Reason = "no-such-policy"
	NoSuchField         Reason = "no-such-field"
	NoSuchValue         Reason = "no-such-value"
	NoSuchImport        Reason = "no-such-import"
	NoSuchVersion       Reason = "no-such-version"
	NoSuchSnapshot      Reason = "no-such-snapshot"
	DomainRenamed       Reason = "domain-renamed"
	DomainDropped       Reason = "domain-dropped"
	NothingPublished    Reason = "nothing-published"
)

// The draft.
const (
	DraftMoved     Reason = "draft-moved"
	DraftOpen      Reason = "draft-open"
	IDReused       Reason = "id-reused"
	HasVersions    Reason = "has-versions"
	NoDraft        Reason = "no-draft"
	NotInDraft     Reason = "not-in-draft"
	NotLatest      Reason = "not-latest"
	WouldShrink    Reason = "would-shrink"
	RowsRejected   Reason = "rows-rejected"
	RejectsMisused Reason = "rejects-misused"
)

// Values.
const (
	BadValue       Reason = "bad-value"
	ValueExists    Reason = "value-exists"
	ValueChanged   Reason = "value-changed"
	BadLeader      Reason = "bad-leader"
	HasSynonyms    Reason = "has-synonyms"
	NeedsConsent   Reason = "needs-consent"
	BadCombination Reason = "bad-combination"
)

// Definitions and matching policies.
const (
	BadRules          Reason = "bad-rules"
	BadPattern        Reason = "bad-pattern"
	BadRewrite        Reason = "bad-rewrite"
	BadComposite      Reason = "bad-composite"
	BadPolicy         Reason = "bad-policy"
	DefinitionFixed   Reason = "definition-fixed"
	DefinitionChanged Reason = "definition-changed"
	DomainInUse       Reason = "domain-in-use"
	DomainMissing     Reason = "domain-missing"
	CircularUse       Reason = "circular-use"
)

// Requests.
const (
	BadRequest      Reason = "bad-request"
	Expired         Reason = "expired"
	TooSlow         Reason = "too-slow"
	BadSettingsFile Reason = "bad-settings-file"
	BadMapping      Reason = "bad-mapping"
	OutputInTheWay  Reason = "output-in-the-way"
	UnfitForFormat  Reason = "unfit-for-format"
)

// Files.
const (
	NoSuchFile       Reason = "no-such-file"
	FileChanged      Reason = "file-changed"
	EmptyFile        Reason = "empty-file"
	UnknownFormat    Reason = "unknown-format"
	DamagedFile      Reason = "damaged-file"
	BadEncoding      Reason = "bad-encoding"
	BadQuotes        Reason = "bad-quotes"
	BadRow           Reason = "bad-row"
	UnclearSeparator Reason = "unclear-separator"
	UnclearHeader    Reason = "unclear-header"
	UnclearSheet     Reason = "unclear-sheet"
	NoSuchColumn     Reason = "no-such-column"
	RepeatedColumn   Reason = "repeated-column"
	TooLarge         Reason = "too-large"
	BadDump          Reason = "bad-dump"
	QueryRefused     Reason = "query-refused"
)

// The tables that rows are written to.
const (
	BadTableName    Reason = "bad-table-name"
	TableExists     Reason = "table-exists"
	TableChanged    Reason = "table-changed"
	TableReferenced Reason = "table-referenced"
	UnfitForTable   Reason = "unfit-for-table"
	UncopyableType  Reason = "uncopyable-type"
	WriteRefused    Reason = "write-refused"
)

// Recorded runs, and their gates.
const (
	BadCondition Reason = "bad-condition"
	GateFailed   Reason = "gate-failed"
)

// Cleansing results that are learned from, or verified.
const (
	NoKnownStatus Reason = "no-known-status"
	ResultsDiffer Reason = "results-differ"
)

// Entity sets.
const (
	NoSuchEntitySet Reason = "no-such-entity-set"
	NoSuchRecord    Reason = "no-such-record"
	NoSuchEntity    Reason = "no-such-entity"
	NoSuchDecision  Reason = "no-such-decision"
	BadKey          Reason = "bad-key"
	Contradiction   Reason = "contradiction"
	NeedsRematch    Reason = "needs-rematch"
	NeedsAllRecords Reason = "needs-all-records"
	SetMoved        Reason = "set-moved"
	HasEntitySets   Reason = "has-entity-sets"
)

// The HTTP API.
const (
	NoSuchToken Reason = "no-such-token"
	BadToken    Reason = "bad-token"
	RoleTooLow  Reason = "role-too-low"
	NoSuchRoute Reason = "no-such-route"
)

// The store.
const (
	BadStore          Reason = "bad-store"
	NeedsMigration    Reason = "needs-migration"
	NeedsNewerRelease Reason = "needs-newer-release"
)
