package bulk

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/gate"
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/knowledge/published"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// plan is all that is fixed when a run begins.
type plan struct {
	Request
	Run        string             `json:"run"`
	Label      runs.Label         `json:"label,omitzero"` // under which it is recorded
	Manifest   published.Manifest `json:"manifest"`
	Files      []Object           `json:"files"`
	Skipped    []string           `json:"skipped"` // the first of them
	AllSkipped int                `json:"allSkipped"`
}

func (q Request) guessing() pipeline.Guessing {
	return pipeline.Guessing{Suggest: q.Suggest, AutoCorrect: q.AutoCorrect, MinScore: q.MinScore}
}

func (q Request) columns() []string { return slices.Sorted(maps.Keys(q.Map)) }

func (q Request) gate() (gate.Gate, error) { return gate.New(q.FailIf, q.columns()) }

func (q Request) reading(o Object) table.Options {
	options := table.Copy(o.Key, q.Input, q.columns())
	options.KeepsStored = q.Format == kb.XLSX
	return options
}

func (q Request) layout() table.Layout {
	layout := formats.LayoutFor(q.Format, "")
	layout.Raw = kb.On(q.Input.Raw)
	layout.NoBOM = q.NoBOM
	layout.Delimiter = cmp.Or(layout.Delimiter, ',') // or else each file would keep its own
	return layout
}

func (q Request) check() error {
	const leastPart, mostPart = 1 << 10, 1 << 30
	switch {
	case q.Bucket == "" || q.KnowledgeBase == "" || len(q.Map) == 0 || (q.Prefix == "") == (q.Key == ""):
		return problem.New(kb.BadSettings, problem.BadRequest,
			`the input must be {"bucket", "prefix" or "key", "knowledgeBase", "map": {"<column>": "<domain>"}}`)
	case q.PartBytes < leastPart || q.PartBytes > mostPart:
		return problem.New(kb.BadSettings, problem.BadRequest, "partBytes must be from %d to %d", leastPart, mostPart)
	case q.RequestID != "" && q.RunName == nil:
		return problem.New(kb.BadSettings, problem.BadRequest, `"requestId" goes with "run"`)
	}
	_, badCondition := q.gate()
	return cmp.Or(badCondition, q.guessing().Check(),
		formats.Check(q.reading(Object{})), formats.CheckWritten(q.layout()))
}

// defaultPartBytes leaves a worker ample time even if every value is new and needs a suggestion.
func (q Request) defaultPartBytes() int64 {
	if q.Suggest || q.AutoCorrect {
		return 32 << 20
	}
	return 256 << 20
}

// job loads the mapped domains into version. With no bucket it loads only their definitions.
func (p *plan) job(
	ctx context.Context, version *snapshot.Snapshot, bucket published.Getter,
) (job pipeline.Job, err error) {
	job = pipeline.Job{Columns: p.columns(), Options: p.guessing().Options(p.Input, true), MostTallied: mostNewValues}
	var domains []string
	for _, column := range job.Columns {
		job.Domains = append(job.Domains, p.Map[column])
		domains = append(domains, judge.DomainOf(p.Map[column]))
	}
	version = cmp.Or(version, &snapshot.Snapshot{KnowledgeBase: p.Manifest.KnowledgeBase, Version: p.Manifest.Version})
	if job.Version, err = version.With(p.Manifest.Source(ctx, bucket), domains...); err != nil {
		return job, err
	}
	return job, job.Check()
}

// unfit matches a name that would not be exactly one folder in a key.
var unfit = regexp.MustCompile(`[/\\\pC]|^\.*$`)

// Plan settles which version and which files the run uses, and returns the numbers of the files to Split.
func (r *Runner) Plan(ctx context.Context, run string, request Request) (large []int, err error) {
	request.Format = cmp.Or(request.Format, kb.CSV)
	request.PartBytes = cmp.Or(request.PartBytes, request.defaultPartBytes())
	if request.Prefix != "" && !strings.HasSuffix(request.Prefix, "/") {
		request.Prefix += "/" // or else orders would take in orders_backup
	}
	if unfit.MatchString(run) {
		return nil, problem.New(kb.BadSettings, problem.BadName, "%s cannot be the name of a run", text.Quote(run))
	}
	if err := request.check(); err != nil {
		return nil, err
	}
	folders, err := r.Storage.Folders(ctx, published.Root)
	if err != nil {
		return nil, err
	}
	p := &plan{Request: request, Run: run}
	if request.RunName != nil {
		// The execution's name will not do for an id, since it can be used again after 90 days.
		p.Label = runs.Label{Name: *request.RunName, RequestID: cmp.Or(request.RequestID, rand.Text())}
		if err := p.Label.Check(); err != nil {
			return nil, err
		}
	}
	if p.Manifest, err = published.Find(ctx, r.Storage, folders, request.KnowledgeBase, request.Version); err != nil {
		return nil, err
	}
	if _, err := p.job(ctx, nil, nil); err != nil {
		return nil, err
	}
	if earlier, _, err := r.Storage.Get(ctx, p.reportKey()); earlier != nil || err != nil {
		return nil, cmp.Or(err, problem.New(kb.Refused, problem.OutputInTheWay,
			"%s has the results of an earlier run: give the execution another name", p.folder()))
	}
	if err := p.list(ctx, r.Storage); err != nil {
		return nil, err
	}
	large = []int{}
	for i, o := range p.Files {
		if p.isLarge(o) {
			large = append(large, i)
		}
	}
	*r = Runner{Storage: r.Storage}
	return large, save(ctx, r.Storage, keyOf(run, planRecord), p)
}

// isLarge reports whether a file must be split. It allows for a Parquet file being larger once it is unpacked.
func (p *plan) isLarge(o Object) bool {
	const packing = 8
	return o.Size > p.PartBytes || formats.Of(o.Key) == kb.Parquet && o.Size > p.PartBytes/packing
}

func (p *plan) list(ctx context.Context, s Storage) error {
	const mostNamed = 1000
	err := s.List(ctx, p.Bucket, cmp.Or(p.Key, p.Prefix), func(o Object) bool {
		switch {
		case p.Key != "" && o.Key != p.Key:
		case p.Key == "" && isNoData(p.relative(o)):
			if p.AllSkipped++; len(p.Skipped) < mostNamed {
				p.Skipped = append(p.Skipped, o.Key)
			}
		default:
			p.Files = append(p.Files, o)
		}
		return p.Key == "" && len(p.Files) <= MostPieces
	})
	switch {
	case err != nil:
		return err
	case len(p.Files) > MostPieces:
		return errTooMany
	case len(p.Files) == 0:
		return problem.New(kb.NotFound, problem.NoSuchFile,
			"there is no file at s3://%s/%s", p.Bucket, cmp.Or(p.Key, p.Prefix))
	}
	return nil
}

// isNoData reports whether a key is a folder, or something that Spark and Hive keep beside their data files, such as
// _SUCCESS and _temporary/.
func isNoData(relative string) bool {
	isHidden := func(name string) bool {
		return name == "" || name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=")
	}
	names := strings.Split(relative, "/")
	return isHidden(names[len(names)-1]) ||
		slices.ContainsFunc(names, func(name string) bool { return name != "" && isHidden(name) })
}

// relative returns an object's key relative to the folder of the request's prefix or key.
func (p *plan) relative(o Object) string {
	return o.Key[strings.LastIndexByte(cmp.Or(p.Key, p.Prefix), '/')+1:]
}

func (p *plan) folder() string { return "cleansed/" + p.Manifest.KnowledgeBase + "/" + p.Run + "/" }

func (p *plan) reportKey() string { return p.folder() + "report.json" }

// outputOf keeps a file's folders, which may be a table's partitions. A name that
// cannot be kept gets the file's number, so that no two outputs share a key.
func (p *plan) outputOf(c piece) string {
	const mostBytes = 400
	name := p.relative(p.Files[c.File])
	if len(name) > mostBytes || slices.ContainsFunc(strings.Split(name, "/"), unfit.MatchString) ||
		partSuffix.MatchString(name) {
		base := unfit.ReplaceAllString(path.Base(name), "_")
		name = fmt.Sprintf("renamed=%d/%s", c.File, strings.ToValidUTF8(base[max(len(base)-mostBytes, 0):], ""))
	}
	if c.Number > 0 {
		name += fmt.Sprintf(".part-%05d", c.Number)
	}
	return p.folder() + "rows/" + name + "." + string(p.Format)
}

var partSuffix = regexp.MustCompile(`\.part-\d{5}$|^renamed=`)
