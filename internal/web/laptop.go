package web

// laptopRoutes adds the pages about the computer that Arbiter runs on.
func (s *Server) laptopRoutes() {
	s.admin("GET /phone", s.showPhone)
	s.admin("POST /phone", s.switchPhone)
	s.admin("POST /proxy", s.saveProxy)

	s.public("GET /forgot", s.showForgot)
	s.public("POST /forgot", s.writeResetLink)
	s.public("GET /forgot/password", s.showReset)
	s.public("POST /forgot/password", s.resetPassword)

	s.admin("GET /backups", s.showBackups)
	s.admin("GET /backups/fresh", s.downloadFresh)
	s.admin("GET /backups/kept/{name}", s.downloadKept)
	s.admin("POST /backups/kept/{name}", atDesk(s).offerKept)
	s.public("POST /setup/kept/{name}", atFirstRun(s).offerKept)
	s.admin("GET /backups/restore/{token}", atDesk(s).show)
	s.admin("POST /backups/restore/{token}", atDesk(s).accept)
	s.public("GET /setup/restore/{token}", atFirstRun(s).show)
	s.public("POST /setup/restore/{token}", atFirstRun(s).accept)
	s.adminStream("POST /backups/upload", atDesk(s).upload)
	s.route("POST /setup/upload", atFirstRun(s).upload)
}
