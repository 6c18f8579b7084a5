package console

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
)

// A form that names a leading value which the domain lacks comes back with a question, since it may be a typo.

func asQuestion(err error) *steward.Question {
	question, _ := errors.AsType[*steward.Question](err)
	return question
}

// The field of an answer has the leading value in its name. It holds addLeader, or useLeader and another value.
const (
	answerField = "answer."
	addLeader   = "add"
	useLeader   = "use "
)

type leaderQuestion struct {
	Text, Field string
	Answers     []choice
}

// Questions returns those that must be answered before the form is taken.
func (f form) Questions() (questions []leaderQuestion) {
	if !f.IsSent() {
		return nil
	}
	for _, leader := range f.v.complain.newLeaders {
		question := leaderQuestion{Text: leader.Text, Field: answerField + url.QueryEscape(leader.Text)}
		for _, nearest := range leader.Nearest {
			question.Answers = append(question.Answers, choice{useLeader + nearest, "Use " + nearest})
		}
		question.Answers = append(question.Answers, choice{addLeader, "Add " + leader.Text + " as a new Correct value"})
		questions = append(questions, question)
	}
	return questions
}

// EarlierAnswers returns the fields of questions that the form has already answered.
func (f form) EarlierAnswers() []choice {
	if !f.IsSent() {
		return nil
	}
	return slices.DeleteFunc(
		f.v.postedFields(),
		func(field choice) bool { return !strings.HasPrefix(field.Label, answerField) },
	)
}

// consent returns what the form's answers agree to.
func (v *visit) consent() steward.Consent {
	consent := steward.Consent{Removal: v.field("confirmed")}
	for name := range v.r.PostForm {
		escaped, isAnswer := strings.CutPrefix(name, answerField)
		if leader, err := url.QueryUnescape(escaped); isAnswer && err == nil && v.field(name) == addLeader {
			consent.NewLeaders = append(consent.NewLeaders, leader)
		}
	}
	return consent
}

// synonymOf reads a field that names a leading value. given is the field's initial text.
// The answer to a question may replace the leading value with another.
func (v *visit) synonymOf(field, given string) (steward.Meaning, error) {
	leader := v.fieldThatHad(field, given)
	sent := v.field(answerField + url.QueryEscape(text.Clean(leader)))
	if chosen, isChosen := strings.CutPrefix(sent, useLeader); isChosen {
		leader = chosen
	}
	meaning, err := steward.SynonymOf(leader)
	return meaning, problem.About(field, err)
}
