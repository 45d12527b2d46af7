package web

// gameRoutes adds the pages that make a game from questions, keep its versions, and hand it on.
func (s *Server) gameRoutes() {
	s.private("GET /campaigns/{id}/rules/new", s.showNewGame)
	s.private("POST /campaigns/{id}/rules/new", s.answerNewGame)
	s.private("GET /campaigns/{id}/rules/new/made", s.showMadeGame)
	s.private("GET /campaigns/{id}/rules/versions", s.showRulesVersions)
	s.private("POST /campaigns/{id}/rules/versions", s.restoreRules)
	s.filtered("GET /campaigns/{id}/rules/download", s.downloadRules)
}
