package job

import (
	"cmp"
	"context"
	"io"
	"slices"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
	"dqs/shared/match"
)

// Match finds the rows that are the same thing, in one file or between two.
type Match struct {
	Input
	With      File // the zero value if there is one file
	Columns   []Mapping
	Policy    string
	Published bool // instead of the draft
	OneToOne  bool
	MinScore  float64

	MustAgree        []string
	Loose            bool
	KeepPlaceholders bool
	WithColumns      map[string]string // the second file's name to the first's

	Result Matched
}

// Matched is the result of a Match. It has all that is needed to review the groups, and to write them.
type Matched struct {
	Account  match.Result
	Warnings []problem.Message
	Compared []extra.ComparedColumn
	Header   []string // of the columns that Members have
	Hidden   int      // the number of other columns
	Members  List[Member]
	Clusters List[linkage.Kept] // those with conflicts first, and then the least sure
}

// Member is a row of a cluster, with long cells cut short.
type Member struct {
	Cluster int // from 0
	Row     linkage.Row
	File    int // 0 or 1
	Cells   []string
}

// Check returns a problem unless there are columns to compare, and one for each domain of the policy.
func (m *Match) Check(base steward.Base) error {
	policy, _ := base.Policy(m.Policy) // the match says so if it is gone
	for _, domain := range policy.Compares() {
		mapsDomain := func(c Mapping) bool { return kb.SameName(base.NameNow(c.Domain), domain) }
		if !slices.ContainsFunc(m.Columns, mapsDomain) {
			return badColumns("the policy compares %s: choose the column that has it", text.Quote(domain))
		}
	}
	if len(m.Columns)+len(m.MustAgree) == 0 {
		return badColumns("choose the columns that tell one thing from another")
	}
	return nil
}

func (*Match) kind() string { return "match" }

func (m *Match) run(ctx context.Context, r run) error {
	base, err := r.steward.Base(ctx, r.KnowledgeBase)
	if err := cmp.Or(err, m.Check(base)); err != nil {
		return err
	}
	request := match.Request{
		KnowledgeBase:    r.KnowledgeBase,
		Version:          versionOf(base, m.Published),
		Draft:            !m.Published,
		Policy:           m.Policy,
		OneToOne:         m.OneToOne,
		MinScore:         m.MinScore,
		MustAgree:        m.MustAgree,
		Loose:            m.Loose,
		KeepPlaceholders: m.KeepPlaceholders,
	}
	if request.On, err = resolve(base, m.Columns, m.Published); err != nil {
		return err
	}
	if m.Policy != "" {
		request.Map, request.On = request.On, nil
	}
	keep := func(found extra.Matches) error { return m.Result.keep(ctx, r, found) }
	return r.withMatches(ctx, m, request, extra.Matching{Found: keep}, func(found *match.Matches) error {
		m.Result.Account = found.Result
		return nil
	})
}

func (r run) withMatches(
	ctx context.Context,
	m *Match,
	request match.Request,
	options extra.Matching,
	use func(*match.Matches) error,
) error {
	first := r.openLazily(ctx, m.Input)
	second := &lazyFile{open: func() (io.ReadCloser, error) { return r.openUpload(ctx, m.With) }}
	defer first.close()
	defer second.close()
	files := []match.File{{Name: m.File.Name, Content: first}}
	if m.With.Key != "" {
		// The sheet and the header's row were chosen for the first.
		files = append(files, match.File{Name: m.With.Name, Content: second, FindsHeader: true})
	}
	request.Input, request.WithColumns = r.settingsOf(m.Input), m.WithColumns
	extra.Put(&request, options)
	found, err := match.Find(ctx, r.steward.Catalog, request, files...)
	if err != nil {
		return err
	}
	defer found.Close()
	return use(found)
}

func (m *Matched) keep(ctx context.Context, r run, found extra.Matches) (err error) {
	const mostRunes, bytesOfPart = 200, 24
	shown := columnsToShow(found)
	*m = Matched{Warnings: found.Warnings, Compared: found.Compared, Hidden: len(found.Header) - len(shown)}
	pick := func(cells []string) (picked []string) {
		for _, column := range shown {
			picked = append(picked, Shortened(cells[column], mostRunes))
		}
		return picked
	}
	m.Header = pick(found.Header)
	members := newListWriter[Member](r.Files, keyOf(r.ID, "members"))
	clusters := newListWriter[linkage.Kept](r.Files, keyOf(r.ID, "clusters"))
	number := 0
	for cluster, err := range found.Clusters {
		size := bytesOfPart * (len(cluster.Rows) + len(cluster.Pairs)*len(found.Compared))
		size += sizeOf(slices.Concat(cluster.Keys...))
		if err := cmp.Or(err, clusters.add(ctx, cluster.Kept, size)); err != nil {
			return err
		}
		for member, err := range cluster.Members {
			if err != nil {
				return err
			}
			cells := pick(member.Cells)
			if err := members.add(ctx, Member{number, member.Row, member.File, cells}, sizeOf(cells)); err != nil {
				return err
			}
		}
		number++
	}
	if m.Members, err = members.finish(ctx); err != nil {
		return err
	}
	m.Clusters, err = clusters.finish(ctx)
	return err
}

// columnsToShow returns in order those that are compared, and as many of the first others as a page can take.
func columnsToShow(found extra.Matches) (shown []int) {
	const most = 30
	for _, compared := range found.Compared {
		shown = append(shown, compared.Place)
	}
	for column := 0; column < len(found.Header) && len(shown) < most; column++ {
		if !slices.Contains(shown, column) {
			shown = append(shown, column)
		}
	}
	slices.Sort(shown)
	return shown
}

// MatchDownload writes the groups of a Match as they were reviewed. It compares nothing.
type MatchDownload struct {
	MatchID   string
	TakenOut  []linkage.Row
	Pairs     bool           // instead of the rows
	Survivor  match.Survivor // if set, only one row of each group
	Conflicts bool
	Format    kb.Format
	Result    Download
}

func (*MatchDownload) kind() string { return "match-download" }

func (d *MatchDownload) run(ctx context.Context, r run) error {
	reviewed, err := r.stored(ctx, d.MatchID)
	m, isMatch := reviewed.Task.Work.(*Match)
	if !isMatch {
		return cmp.Or(err, errExpired)
	}
	earlier := extra.EarlierMatches{Rows: m.Result.Account.Rows, Compared: m.Result.Compared}
	if earlier.Clusters, err = m.Result.Clusters.Page(ctx, r, 0, m.Result.Clusters.Len); err != nil {
		return err
	}
	request := match.Request{Policy: m.Policy, KeepPlaceholders: m.KeepPlaceholders, Conflicts: d.Conflicts}
	return r.withMatches(ctx, m, request, extra.Matching{Again: &earlier}, func(found *match.Matches) error {
		ids := make([]int, len(d.TakenOut))
		for i, row := range d.TakenOut {
			ids[i] = int(row) + 1
		}
		if err := found.TakeOut(ids); err != nil {
			return err
		}
		name, write := d.writer(found)
		d.Result.File, err = r.offer(ctx, "download", m.derivedName(name, d.Format), func(w io.Writer) error {
			return write(ctx, match.Output{Writer: w, Format: d.Format})
		})
		return err
	})
}

func (d *MatchDownload) writer(found *match.Matches) (name string, write func(context.Context, match.Output) error) {
	switch {
	case d.Pairs:
		return "pairs", found.WritePairs
	case d.Survivor != "":
		return "survivors", func(ctx context.Context, to match.Output) error {
			return found.WriteSurvivors(ctx, to, d.Survivor)
		}
	}
	return "matched", found.WriteRows
}
