package console

import (
	"cmp"
	"strconv"

	"dqs/shared/internal/steward"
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
	request := steward.NewDomain{KnowledgeBase: cmp.Or(v.query.Get("kb"), v.field("kb")), Name: v.field("domain")}
	if request.IsComposite = v.field("data_type") == "composite"; !request.IsComposite {
		request.DataType = kb.DataType(v.field("data_type"))
	}
	for i := range typed.MostFields {
		request.Fields = append(request.Fields, v.field("field."+strconv.Itoa(i)))
	}
	if err := v.open(); err != nil {
		return err
	}
	if err := v.steward.CreateDomain(v.ctx, request); err != nil {
		return v.retry(err, v.showNewDomain)
	}
	return v.goTo(address("/values", "kb", request.KnowledgeBase, "domain", request.Name, noticeKey, "created"))
}

// FieldSlots numbers the lists in which a composite's fields are chosen.
func (f frame) FieldSlots() (slots []choice) {
	for i := range min(len(f.PlainDomains()), typed.MostFields) {
		slots = append(slots, choice{"field." + strconv.Itoa(i), "Field " + strconv.Itoa(i+1)})
	}
	return slots
}
