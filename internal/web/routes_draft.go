package web

// draftRoutes adds the queue and the review of a draft.
func (s *Server) draftRoutes() {
	s.filtered("GET /{$}", s.showQueue)
	s.filtered("POST /sync", s.syncNow)

	// An episode with no draft yet takes the same changes as a draft.
	for _, base := range []string{"/drafts/{id}", "/episodes/{episode}/draft"} {
		s.private("GET "+base, s.showDraft)
		s.private("GET "+base+"/version", s.tellVersion)
		s.private("GET "+base+"/map.png", s.showRoundPicture)
		s.private("POST "+base+"/story", s.saveStory)
		s.private("POST "+base+"/autosave", s.autosave)
		s.private("POST "+base+"/bring-in", s.editDraft(readBringIn))
		s.private("POST "+base+"/call", s.editDraft(readCall))
		s.private("POST "+base+"/give-choice", s.editDraft(readGivenChoice))
		for name, read := range edits {
			s.private("POST "+base+"/"+name, s.editDraft(read))
		}
	}
	s.private("POST /drafts/{id}/approve", s.approve)
	s.private("POST /drafts/{id}/reject", s.reject)
	s.private("POST /drafts/{id}/undo", s.undo)
	s.private("POST /drafts/{id}/by-hand", s.answerByHand)
	s.private("POST /drafts/{id}/finding", s.decideInDraft)
	s.private("POST /drafts/{id}/remember", s.rememberInDraft)
	s.private("POST /drafts/{id}/posted", s.markPosted)
	s.private("POST /drafts/{id}/unposted", s.onReply(s.desk.Drafts.UnmarkPosted))
	s.private("POST /drafts/{id}/send", s.onReply(s.desk.Replies.Send))
	s.private("POST /drafts/{id}/skip", s.onReply(s.desk.Replies.Skip))
	s.private("GET /drafts/{id}/next", s.showNext)
	s.private("GET /episodes/{id}/battle/map.png", s.showFieldPicture)
}
