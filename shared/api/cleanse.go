package api

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"dqs/shared/cleanse"
	"dqs/shared/internal/extra"
	"dqs/shared/kb"
)

const (
	mostRecords = mostItems
	// mostAnswerBytes fits the 6 MB of a Lambda answer, which has the body in base64.
	mostAnswerBytes = 4_000_000
)

// recordList keeps the records as they were written, with their keys in order and every digit of a number.
type recordList struct{ json.RawMessage }

// Schema implements huma.SchemaProvider.
func (recordList) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: record{}.Schema(r), MaxItems: new(mostRecords)}
}

type record struct{ json.RawMessage }

// Schema implements huma.SchemaProvider.
func (record) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}
}

type cleanseRequest struct {
	KnowledgeBase string            `json:"knowledgeBase"`
	Records       recordList        `json:"records"`
	Map           map[string]string `json:"map" minProperties:"1" maxProperties:"200" doc:"The domain of each key that is checked"`

	Version     int      `json:"version,omitempty" minimum:"0" maximum:"1000000000" doc:"By default the published one"`
	Draft       bool     `json:"draft,omitempty" doc:"Use the draft instead, which is read anew for each request"`
	Suggest     bool     `json:"suggest,omitempty" doc:"Suggest the closest known value for an unknown one"`
	AutoCorrect bool     `json:"autoCorrect,omitempty" doc:"Suggest, and make the surest suggestions Corrected"`
	MinScore    float64  `json:"minScore,omitempty" minimum:"0" maximum:"1" doc:"The least score of a suggestion, if any are asked for"`
	FailIf      []string `json:"failIf,omitempty" maxItems:"100" doc:"Conditions such as Invalid>0. If one holds, the answer is 422."`

	Input readingRequest `json:"input,omitzero" required:"false"`
}

// readingRequest has the settings that apply to records.
type readingRequest struct {
	DateOrder   kb.DateOrder   `json:"date_order,omitempty" enum:"dmy,mdy,ymd"`
	DecimalMark kb.DecimalMark `json:"decimal_mark,omitempty" doc:"A point or a comma"`
	NullText    []string       `json:"null_text,omitempty" maxItems:"100" doc:"Texts that stand for an empty cell"`
}

type cleanseInput struct{ Body cleanseRequest }

func (r cleanseInput) knowledgeBase() (string, bool) { return r.Body.KnowledgeBase, true }

type cleansed struct {
	Records []record `json:"records" doc:"Each with the verdicts added, such as City_Output and City_Status"`
	cleanse.Result
}

func cleanseRecords(c call, input cleanseInput) (*answer[cleansed], error) {
	r := input.Body
	request := cleanse.Request{
		KnowledgeBase: r.KnowledgeBase, Version: r.Version, Draft: r.Draft, Cache: &c.versions,
		Suggest: r.Suggest, AutoCorrect: r.AutoCorrect, MinScore: r.MinScore, FailIf: r.FailIf,
		Input: kb.Settings{DateOrder: r.Input.DateOrder, DecimalMark: r.Input.DecimalMark, NullText: r.Input.NullText},
	}
	for _, column := range slices.Sorted(maps.Keys(r.Map)) {
		request.Map = append(request.Map, cleanse.Mapping{Column: column, Domain: r.Map[column]})
	}
	extra.Put(&request, extra.Cleansing{MostAnswerBytes: mostAnswerBytes})
	if r.Draft {
		if err := c.turns.byDraft.Acquire(c, 1); err != nil {
			return nil, err
		}
		defer c.turns.byDraft.Release(1)
	}
	records, result, err := cleanse.Records(c, c.steward.Catalog, request, r.Records.RawMessage)
	body := cleansed{make([]record, len(records)), result}
	for i, encoded := range records {
		body.Records[i] = record{encoded}
	}
	return answerOf(body, err)
}
