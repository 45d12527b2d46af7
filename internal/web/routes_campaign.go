package web

// campaignRoutes adds the pages of campaigns, episodes, casts and settings, and those for players.
func (s *Server) campaignRoutes() {}
