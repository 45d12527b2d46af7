package web

// helpRoutes adds the pages of the manual.
func (s *Server) helpRoutes() {}
