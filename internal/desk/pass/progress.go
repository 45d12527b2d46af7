package pass

// Progress is how far this process's first read of a topic has come, in pages.
type Progress struct{ Page, Pages int }

// Progress is zero until the first page has been read, and again once the topic has been.
func (s *Service) Progress(episode int64) Progress {
	stored, _ := s.progress.Load(episode)
	progress, _ := stored.(Progress)
	return progress
}
