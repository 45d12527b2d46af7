package web

// choreRoutes adds the pages of a campaign's people and who owes a post.
func (s *Server) choreRoutes() {}
