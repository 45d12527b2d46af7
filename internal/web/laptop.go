package web

// laptopRoutes adds the pages about the computer that Arbiter runs on.
func (rt *router) laptopRoutes() {
	rt.admin("GET /phone", rt.showPhone)
	rt.admin("POST /phone", rt.switchPhone)
	rt.admin("POST /proxy", rt.saveProxy)

	rt.public("GET /forgot", rt.showForgot)
	rt.public("POST /forgot", rt.writeResetLink)
	rt.public("GET /forgot/password", rt.showReset)
	rt.public("POST /forgot/password", rt.resetPassword)

	rt.admin("GET /backups", showBackups)
	rt.admin("GET /backups/fresh", downloadFresh)
	rt.admin("GET /backups/kept/{name}", downloadKept)
	rt.admin("POST /backups/kept/{name}", atDesk(rt.Server).offerKept)
	rt.public("POST /setup/kept/{name}", atFirstRun(rt.Server).offerKept)
	rt.admin("GET /backups/restore/{token}", atDesk(rt.Server).show)
	rt.admin("POST /backups/restore/{token}", atDesk(rt.Server).accept)
	rt.public("GET /setup/restore/{token}", atFirstRun(rt.Server).show)
	rt.public("POST /setup/restore/{token}", atFirstRun(rt.Server).accept)
	rt.adminStream("POST /backups/upload", atDesk(rt.Server).upload)
	rt.route("POST /setup/upload", atFirstRun(rt.Server).upload)
}
