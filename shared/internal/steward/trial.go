package steward

import (
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Trial is what rewrite rules make of one line of sample text.
type Trial struct {
	Sample, Rewritten string
	Failure           string // why the line cannot be rewritten
}

// TryRewrites applies rules that need not be saved to each line of a sample. A bad rule is a problem.
func TryRewrites(rules []kb.Rewrite, sample string) (trials []Trial, err error) {
	const longestSample, longestShown = 5000, 4 * text.MaxUnits
	if len(sample) > longestSample {
		return nil, problem.About("sample", problem.New(kb.BadSettings, problem.BadRequest,
			"the sample is too long: try a few lines at a time"))
	}
	rewriter, err := typed.NewRewriter(rules)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(sample) {
		trial := Trial{Sample: text.Clean(line)}
		if trial.Sample == "" {
			continue
		}
		switch rewritten, err := rewriter.Apply(trial.Sample); {
		case err != nil:
			trial.Failure = err.Error()
		case len(rewritten) > longestShown:
			trial.Failure = "the result is too long to be a value"
		default:
			trial.Rewritten = text.Clean(rewritten)
		}
		trials = append(trials, trial)
	}
	return trials, nil
}
