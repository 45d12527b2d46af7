package web

// draftRoutes adds the queue and the review of a draft.
func (s *Server) draftRoutes() {
	s.private("GET /{$}", s.showLogins)
}
