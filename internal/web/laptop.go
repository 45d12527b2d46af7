package web

// laptopRoutes adds the pages of the phone switch and backups.
func (s *Server) laptopRoutes() {}
