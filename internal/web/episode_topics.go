package web

// topicRoutes adds the pages of an episode's further topics.
func (s *Server) topicRoutes() {}
