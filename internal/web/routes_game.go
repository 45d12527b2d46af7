package web

// gameRoutes adds the pages that make a game from questions, keep its versions, and hand it on.
func (rt *router) gameRoutes() {
	rt.private("GET /campaigns/{id}/rules/new", showNewGame)
	rt.private("POST /campaigns/{id}/rules/new", answerNewGame)
	rt.private("GET /campaigns/{id}/rules/new/made", showMadeGame)
	rt.private("GET /campaigns/{id}/rules/versions", showRulesVersions)
	rt.private("POST /campaigns/{id}/rules/versions", restoreRules)
	rt.filtered("GET /campaigns/{id}/rules/download", downloadRules)
}
