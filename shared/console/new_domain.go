package console

import (
	"cmp"
	"strconv"
	"strings"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

func (v *visit) showNewDomain() error {
	if err := v.enterIfThere(v.query.Get("kb")); err != nil {
		return err
	}
	return render(v, "new-domain", "New domain", struct{}{})
}

func (v *visit) createDomain() error {
	write, name := v.write(), text.Normalize(v.field("domain"))
	write.KnowledgeBase = cmp.Or(v.query.Get("kb"), v.field("kb"))
	if err := v.enterIfThere(write.KnowledgeBase); err != nil {
		return err
	}
	if taken, found := v.findDomain(name); found {
		return v.retry(kb.Problemf(kb.Conflict, "there is already a domain %s: choose another name", text.Quote(taken.Name)), v.showNewDomain)
	}
	if v.field("data_type") == "composite" && strings.Join(v.newDomainInForm().Fields, "") == "" {
		return v.retry(kb.Problemf(kb.BadSettings, "choose the fields"), v.showNewDomain)
	}
	config, err := v.jobs.Config(v.ctx, write.KnowledgeBase)
	if err == nil {
		wanted := config.For(name).Over(v.newDomainInForm())
		wanted.Create = new(true)
		_, err = v.store.Define(v.ctx, write, "the console", kb.Config{Domains: map[string]kb.Settings{name: wanted}})
	}
	if err != nil {
		return v.retry(err, v.showNewDomain)
	}
	return v.goTo(address("/values", "kb", write.KnowledgeBase, "domain", name, noticeKey, "created"))
}

func (v *visit) newDomainInForm() kb.Settings {
	if v.field("data_type") != "composite" {
		return kb.Settings{DataType: kb.DataType(v.field("data_type"))}
	}
	var fields kb.Words
	for i := range typed.MostFields {
		fields = append(fields, v.field("field."+strconv.Itoa(i)))
	}
	return kb.Settings{Fields: fields}
}

// FieldSlots numbers the lists in which a composite's fields are chosen.
func (f frame) FieldSlots() (slots []choice) {
	for i := range min(len(f.PlainDomains()), typed.MostFields) {
		slots = append(slots, choice{"field." + strconv.Itoa(i), "Field " + strconv.Itoa(i+1)})
	}
	return slots
}
