package web

import (
	"context"
	"slices"

	"arbiter/internal/desk/login"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type loginsView struct {
	// Me has no id in the demo.
	Me storage.Login
	// Kept is why the visitor may change no login. Then Logins is empty.
	Kept   msg.Text
	Logins []loginForm
	New    loginForm
}

// loginForm holds what a login may do, among the campaigns that there are.
type loginForm struct {
	storage.Login
	All []storage.Campaign
}

func (f loginForm) Limited() bool { return f.Campaigns != nil }

// Own names the campaigns that the login is limited to.
func (f loginForm) Own() (names []string) {
	for _, c := range f.All {
		if f.Limited() && f.Runs(c.ID) {
			names = append(names, c.Name)
		}
	}
	return names
}

var loginsPage = newPage[loginsView]("logins", inSettings)

func showLogins(v *visit) (err error) {
	view := loginsView{Me: v.gm}
	if err := v.may.Everything(); err != nil {
		view.Kept = msg.Desk.Explain(err)
		return loginsPage.show(v, view)
	}
	if view.New.All, err = campaignsOf(v); err != nil {
		return err
	}
	logins, err := v.desk.Logins.All(v.ctx)
	if err != nil {
		return err
	}
	for _, l := range logins {
		view.Logins = append(view.Logins, loginForm{l, view.New.All})
	}
	return loginsPage.show(v, view)
}

// readLogin reads a login's accounts and campaigns. A campaign that the form did not offer, being in the bin, stays the login's.
func readLogin(v *visit) (login.Edit, error) {
	ticked, offered := v.ids("runs"), v.ids("offered")
	limited := v.field("limit") == "some"
	if !limited && len(ticked) > 0 {
		return nil, msg.Err("roles.all-or-some")
	}
	return func(l *storage.Login) {
		kept := slices.DeleteFunc(l.Campaigns, func(id int64) bool { return slices.Contains(offered, id) })
		l.Accounts, l.Campaigns = v.list("accounts"), nil
		if limited {
			l.Campaigns = append(append([]int64{}, kept...), ticked...)
		}
	}, nil
}

func (v *visit) ids(name string) (ids []int64) {
	for _, text := range v.values(name) {
		ids = append(ids, parseID(text))
	}
	return ids
}

func addLogin(v *visit) error {
	edit, err := readLogin(v)
	if err != nil {
		return v.refuse(err, showLogins)
	}
	gm, err := v.desk.Logins.Add(v.ctx, v.field("name"), v.text("password"), edit)
	return loginsChanged(v, err, msg.T("login.added", "name", gm.Name))
}

func saveLogin(v *visit) error {
	edit, err := readLogin(v)
	if err == nil {
		err = v.desk.Logins.Change(v.ctx, v.id(), edit)
	}
	return loginsChanged(v, err, msg.T("web.saved"))
}

func removeLogin(v *visit) error {
	return loginsChanged(v, v.desk.Logins.Remove(v.ctx, v.id()), msg.T("login.removed"))
}

func saveAccounts(v *visit) error {
	err := v.desk.Logins.Change(v.ctx, v.gm.ID, func(l *storage.Login) { l.Accounts = v.list("accounts") })
	return loginsChanged(v, err, msg.T("web.saved"))
}

func loginsChanged(v *visit, refusal error, said msg.Text) error {
	if refusal != nil {
		return v.refuse(refusal, showLogins)
	}
	// The change is made. A draft that cannot be ruled says why on its own page.
	if err := v.desk.Drafts.FollowLogins(context.WithoutCancel(v.ctx)); err != nil {
		v.log.Warn("draft not brought up to date", "error", err)
	}
	return v.done("/logins", said)
}

func changePassword(v *visit) error {
	if v.text("password") != v.text("password-again") {
		return v.refuse(msg.Err("login.mismatch"), showLogins)
	}
	gm, err := v.desk.Logins.Check(v.ctx, clientAddress(v.r), v.gm.Name, v.text("old-password"))
	if err == nil {
		gm, err = v.desk.Logins.SetPassword(v.ctx, gm.Name, v.text("password"))
	}
	if err == nil {
		err = beginSession(v, gm)
	}
	if err != nil {
		return v.refuse(err, showLogins)
	}
	return v.done("/logins", msg.T("login.password-changed"))
}
