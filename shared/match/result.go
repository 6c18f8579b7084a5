package match

import (
	"math"

	"dqs/shared/entities"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/model"
)

// Result summarizes a run.
type Result struct {
	KnowledgeBase string `json:"knowledgeBase,omitempty"`
	Version       int    `json:"version,omitempty"`
	Draft         bool   `json:"draft,omitempty"` // on top of Version
	Policy        string `json:"policy,omitempty"`

	Rows     int `json:"rows"`
	Clusters int `json:"clusters"` // of two rows or more
	Matched  int `json:"matched"`  // the rows in those
	Largest  int `json:"largest"`
	Doubtful int `json:"doubtful"` // the clusters in which two rows clearly disagree

	Learned  bool      `json:"learned"`         // false unless the weights were learned from the file
	Prior    float64   `json:"prior,omitempty"` // in bits: the weight of any two rows, before they are compared
	Weights  []Weights `json:"weights,omitempty"`
	Warnings []string  `json:"warnings,omitempty"`

	Entities *entities.Summary `json:"entities,omitempty"` // for a run of an entity set
}

// Weights say in bits how much a column speaks for a match, or against one.
type Weights struct {
	Column        string  `json:"column"`
	Equal         float64 `json:"equal"` // on average: a rare value says more, and a common one less
	AlmostEqual   float64 `json:"almostEqual"`
	Similar       float64 `json:"similar"`
	PartlyAlike   float64 `json:"partlyAlike"`
	SlightlyAlike float64 `json:"slightlyAlike"`
	Different     float64 `json:"different"`

	Shortened      float64 `json:"shortened"`      // an initial or an abbreviation
	MistypedNumber float64 `json:"mistypedNumber"` // a long number or a code with one typo
	OtherNumber    float64 `json:"otherNumber"`    // alike but for a number, a letter, a sign or a suffix
	OtherDate      float64 `json:"otherDate"`      // dates more than a typo apart
}

func (m *Matches) count() {
	r := &m.Result
	r.Rows, r.Clusters, r.Matched, r.Largest, r.Doubtful = len(m.links.Rows), 0, 0, 0, 0
	for row := range linkage.Row(r.Rows) {
		size := len(m.links.Cluster(row))
		if r.Largest = max(r.Largest, size); size > 1 {
			r.Clusters++
			r.Matched += size
		}
		if m.links.IsDoubtful(row) {
			r.Doubtful++
		}
	}
}

func (m *Matches) describeModel(learned *model.Model) {
	r := &m.Result
	r.Learned, r.Prior = learned.IsLearned, rounded(learned.Prior)
	for i, c := range m.columns {
		at := func(level compare.Level) float64 { return rounded(learned.MeanWeight(i, level)) }
		r.Weights = append(r.Weights, Weights{
			Column:         c.Name,
			Equal:          at(compare.Equal),
			AlmostEqual:    at(compare.Almost),
			Similar:        at(compare.Similar),
			PartlyAlike:    at(compare.Partly),
			SlightlyAlike:  at(compare.Slightly),
			Different:      at(compare.Different),
			Shortened:      at(compare.Shortened),
			MistypedNumber: at(compare.MistypedNumber),
			OtherNumber:    at(compare.OtherNumber),
			OtherDate:      at(compare.OtherDate),
		})
	}
}

// rounded keeps two decimals, and has no negative zero.
func rounded(number float32) float64 { return math.Round(float64(number)*100)/100 + 0 }
