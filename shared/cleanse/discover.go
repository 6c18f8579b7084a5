package cleanse

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/kb"
)

// mostDistinct bounds the memory of a discovery.
const mostDistinct = 2_000_000

// Discovery is the result of Discover.
type Discovery struct {
	Rows     int      `json:"rows"`
	Values   int      `json:"values"` // distinct ones
	Groups   int      `json:"groups"`
	Warnings []string `json:"warnings,omitempty"`
}

// judged is a distinct value, and what the domain makes of it.
type judged struct {
	tally.Counted
	Verdict judge.Verdict
}

func unjudged(counts *tally.Tally) []judged {
	sorted := counts.Values().Sorted()
	values := make([]judged, len(sorted))
	for i, counted := range sorted {
		values[i].Counted = counted
	}
	return values
}

// Discover groups the spellings in the one column of the request's Map, and writes
// each distinct value in the layout of NewValues. A group is led by a value of the
// mapped domain, or else by its most frequent spelling. With no domain, c may be nil.
func Discover(
	ctx context.Context, c *catalog.Catalog, request Request, input io.Reader, output io.Writer,
) (Discovery, error) {
	if err := request.check(); err != nil {
		return Discovery{}, err
	}
	if len(request.Map) > 1 {
		return Discovery{}, problem.New(kb.BadSettings, problem.BadRequest,
			"values are discovered in one column at a time")
	}
	request.MinScore = cmp.Or(request.MinScore, similar.GroupFloor)
	domain, err := domainToDiscover(ctx, c, request)
	if err != nil {
		return Discovery{}, err
	}
	values, rows, warnings, err := readDistinct(ctx, request, input)
	if err != nil {
		return Discovery{}, problem.In(request.InputName, err)
	}
	if err := judgeAll(ctx, domain, request, values); err != nil {
		return Discovery{}, err
	}
	values = mergeRewritten(domain, values)
	distinct := len(values)
	values = slices.DeleteFunc(values, func(v judged) bool { return v.Verdict.IsDismissed })
	if dismissed := distinct - len(values); dismissed > 0 {
		warnings = append(warnings, problem.Say("%s left out",
			text.Count(dismissed, "dismissed value is", "dismissed values are")))
	}
	proposals, unknown := proposeKnown(domain, request, values)
	if err := proposeGroups(ctx, domain, unknown, request); err != nil {
		return Discovery{}, err
	}
	discovery := Discovery{Rows: rows, Warnings: request.warn(warnings)}
	discovery.Values, discovery.Groups = len(proposals), sortByGroup(proposals)
	if take := extra.Of(&request).Proposals; take != nil {
		if err := take(domain.Name, proposals); err != nil {
			return Discovery{}, err
		}
	}
	return discovery, valuelist.WriteProposals(output, request.layout(request.Format, request.OutputName), proposals)
}

func domainToDiscover(ctx context.Context, c *catalog.Catalog, request Request) (*snapshot.Domain, error) {
	name := request.Map[0].Domain
	if name == "" {
		return snapshot.NoDomain(), nil
	}
	version, err := request.load(ctx, c)
	if err != nil {
		return nil, err
	}
	domain := version.Domain(name)
	if domain == nil || domain.Composite != nil {
		return nil, problem.New(kb.BadSettings, problem.BadComposite,
			"%s is a composite domain, or a part of one: name the domain of one field", text.Quote(name))
	}
	return domain, nil
}

func readDistinct(ctx context.Context, request Request, input io.Reader) (
	values []judged, count int, warnings []problem.Message, err error,
) {
	columns := []string{request.Map[0].Column}
	rows, err := request.open(ctx, input, columns)
	if err != nil {
		return nil, 0, nil, err
	}
	defer rows.Close()
	positions, err := rows.Pick(columns)
	rows.Narrow()
	counts, unfit := tally.New(), table.Notice{}
	for ; err == nil; count++ {
		var row *table.Row
		if row, err = rows.NextSound(); err != nil {
			break
		}
		switch value := fold.SingleSpaced(text.Clean(row.Value(positions[0]))); {
		case value == "":
		case row.Unusable(positions[0]) != "" || text.Check(value) != nil:
			if unfit.Count() {
				unfit.First = problem.Say("line %d: %s can be no value, and is left out", row.Line, text.Quote(value))
			}
		case counts.Len() == mostDistinct:
			err = table.BadFile(problem.TooLarge,
				"the column has more than 2 million distinct values, which is the limit")
		default:
			counts.Add(tally.Counted{Text: value, Count: 1})
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, 0, nil, err
	}
	return unjudged(counts), count, append(rows.Warnings(), table.Warnings(unfit)...), nil
}

// judgeAll gives each value the domain's verdict.
func judgeAll(ctx context.Context, domain *snapshot.Domain, request Request, values []judged) (err error) {
	options := request.options()
	options.Suggest, options.AutoCorrect, options.Tally = domain.Len() > 0, !request.Loose, false
	judges := make([]*judge.Judge, parallel.Workers())
	for i := range judges {
		if judges[i], err = judge.For(domain, options); err != nil {
			return err
		}
	}
	return parallel.Each(ctx, len(values), func(worker, start, end int) {
		for i := start; i < end; i++ {
			values[i].Verdict = judges[worker].Verdict(judge.Cell{Text: values[i].Text})
		}
	})
}

// mergeRewritten lists an unknown value as its rules rewrite it.
// If it were imported as it came, it would be known, and the rules would no longer apply to it.
func mergeRewritten(domain *snapshot.Domain, values []judged) []judged {
	if len(domain.Definition.Rewrite) == 0 {
		return values
	}
	counts, verdicts := tally.New(), map[string]judge.Verdict{}
	for _, v := range values {
		v.Text = cmp.Or(v.Verdict.Unknown(), v.Text)
		counts.Add(v.Counted)
		if _, has := verdicts[v.Text]; !has {
			verdicts[v.Text] = v.Verdict
		}
	}
	merged := unjudged(counts)
	for i := range merged {
		merged[i].Verdict = verdicts[merged[i].Text]
	}
	return merged
}

// proposeKnown returns a proposal for each value.
// It also returns the proposals for the values that the domain does not recognize.
func proposeKnown(
	domain *snapshot.Domain, request Request, values []judged,
) (proposals []valuelist.Proposal, unknown []*valuelist.Proposal) {
	proposals = make([]valuelist.Proposal, len(values))
	for i, v := range values {
		p := &proposals[i]
		*p = valuelist.Proposal{Value: kb.Value{Text: v.Text}, Count: v.Count}
		switch stored := domain.Find(v.Text); {
		case v.Verdict.Status == judge.New, v.Verdict.Status == judge.Suggested && !request.Loose:
			unknown = append(unknown, p)
		case v.Verdict.IsBlank && text.IsNull(v.Text):
		case v.Verdict.IsBlank:
			p.SynonymOf(text.Null, v.Verdict.Confidence)
		case v.Verdict.Status == judge.Invalid:
			p.Type = cmp.Or(stored.Type, kb.Invalid)
		case text.Key(v.Verdict.Output) == text.Key(v.Text),
			domain.Definition.DataType != kb.String && stored.Leader == 0:
			p.Text = v.Verdict.Output
		default:
			p.SynonymOf(v.Verdict.Output, v.Verdict.Confidence)
		}
	}
	return proposals, unknown
}

// proposeGroups groups the unknown values, which must be sorted with the most frequent first.
func proposeGroups(ctx context.Context, domain *snapshot.Domain, unknown []*valuelist.Proposal, request Request) error {
	if domain.Definition.DataType != kb.String {
		return nil // numbers and dates that look alike are not
	}
	spellings := make([]similar.Spelling, len(unknown))
	for i, p := range unknown {
		spellings[i] = similar.Spelling{Text: domain.WithTerms(p.Text), Count: p.Count}
	}
	group := similar.GroupBySpelling
	if request.Loose {
		group = similar.GroupLoosely
	}
	members, err := group(ctx, spellings, request.MinScore)
	for i, member := range members {
		if member.Leader != i {
			unknown[i].SynonymOf(unknown[member.Leader].Text, judge.Confidence(member.Score))
		}
	}
	return err
}

// sortByGroup puts the largest group first, and the leading value first within each group.
// It returns the number of groups.
func sortByGroup(proposals []valuelist.Proposal) int {
	leaders := text.NewSet()
	counts := []int{0}
	type placed struct {
		valuelist.Proposal
		group text.ID
	}
	all := make([]placed, len(proposals))
	for i, p := range proposals {
		leader := cmp.Or(p.CorrectTo, p.Text)
		group := leaders.Find(leader)
		if group == 0 {
			group, counts = leaders.Add(leader), append(counts, 0)
		}
		counts[group] += p.Count
		all[i] = placed{p, group}
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(counts[b.group]-counts[a.group], cmp.Compare(a.group, b.group), cmp.Compare(a.Type, b.Type))
	})
	for i := range all {
		proposals[i] = all[i].Proposal
	}
	return leaders.Len()
}
