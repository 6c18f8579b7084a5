package importer

import (
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// mostWarnings keeps a result small enough for a state machine and an e-mail.
const mostWarnings = 20

// warnings returns a planned file's warnings for its result. If some are left out, a final warning counts them.
func (j job) warnings(f *file) ([]problem.Message, error) {
	listed := slices.Clone(f.warnings)
	found := len(listed)
	if kb.On(j.Settings.LogWarnings) {
		found += f.plan.Rows.Rejected
		for r, err := range f.rejections() {
			if err != nil {
				return nil, err
			}
			if listed = append(listed, r.WithLine()); len(listed) >= mostWarnings {
				break
			}
		}
	}
	listed = listed[:min(len(listed), mostWarnings)]
	if rest := found - len(listed); rest > 0 {
		listed = append(listed, problem.Say("and %s", text.Count(rest, "more warning", "more warnings")))
	}
	return listed, nil
}

func (j job) logRejects(f *file) error {
	if !kb.On(j.Settings.LogWarnings) {
		return nil
	}
	for r, err := range f.rejections() {
		if err != nil {
			return err
		}
		j.Log.Warn(r.Message())
	}
	return nil
}
