package console

func (v *visit) showHome() error {
	if v.query.Has("token") {
		return v.goTo("/")
	}
	if err := v.open(); err != nil {
		return err
	}
	all, err := v.steward.Catalog.Status(v.ctx, "")
	if err != nil {
		return err
	}
	return render(v, "home", "Knowledge bases", all)
}

func (v *visit) addSample() error {
	if err := v.open(); err != nil {
		return err
	}
	name, err := v.steward.AddSample(v.ctx)
	if err != nil {
		return err
	}
	return v.goTo(address("/review", "kb", name, noticeKey, "sample"))
}

func (v *visit) confirmDeletion() error {
	return render(v, "delete-kb", "Delete "+v.base.Name+"?", struct{}{})
}

func (v *visit) deleteBase() error {
	if _, err := v.steward.Catalog.DropKnowledgeBase(v.ctx, v.base.Name, v.session.Name); err != nil {
		return v.retry(err, v.confirmDeletion)
	}
	return v.goTo(address("/", noticeKey, "deleted"))
}
