package web

import (
	"arbiter/internal/msg"
	"arbiter/storage"
)

type loginsView struct {
	// Me has no id in the demo.
	Me     storage.Login
	Logins []storage.Login
}

var loginsPage = newPage[loginsView]("logins", inSettings)

func (s *Server) showLogins(v *visit) error {
	logins, err := s.desk.Logins.All(v.ctx)
	if err != nil {
		return err
	}
	return loginsPage.show(v, loginsView{Me: v.gm, Logins: logins})
}

func (s *Server) addLogin(v *visit) error {
	gm, err := s.desk.Logins.Add(v.ctx, v.field("name"), v.text("password"))
	if err != nil {
		return v.refuse(err, s.showLogins)
	}
	return v.done("/logins", msg.T("login.added", "name", gm.Name))
}

func (s *Server) removeLogin(v *visit) error {
	if err := s.desk.Logins.Remove(v.ctx, v.id()); err != nil {
		return v.refuse(err, s.showLogins)
	}
	return v.done("/logins", msg.T("login.removed"))
}

func (s *Server) saveAccounts(v *visit) error {
	if err := s.desk.Logins.SetAccounts(v.ctx, v.gm.Name, v.list("accounts")); err != nil {
		return v.refuse(err, s.showLogins)
	}
	return v.done("/logins", msg.T("web.saved"))
}

func (s *Server) changePassword(v *visit) error {
	if v.text("password") != v.text("password-again") {
		return v.refuse(msg.Err("login.mismatch"), s.showLogins)
	}
	gm, err := s.desk.Logins.Check(v.ctx, clientAddress(v.r), v.gm.Name, v.text("old-password"))
	if err == nil {
		gm, err = s.desk.Logins.SetPassword(v.ctx, gm.Name, v.text("password"))
	}
	if err == nil {
		err = s.beginSession(v, gm)
	}
	if err != nil {
		return v.refuse(err, s.showLogins)
	}
	return v.done("/logins", msg.T("login.password-changed"))
}
