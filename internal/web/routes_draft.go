package web

// draftRoutes adds the queue and the review of a draft.
func (rt *router) draftRoutes() {
	rt.filtered("GET /{$}", showQueue)
	rt.filtered("POST /sync", syncNow)

	// An episode with no draft yet takes the same changes as a draft.
	for _, base := range []string{"/drafts/{id}", "/episodes/{episode}/draft"} {
		rt.private("GET "+base, showDraft)
		rt.private("GET "+base+"/version", tellVersion)
		rt.private("GET "+base+"/map.png", showRoundPicture)
		rt.private("POST "+base+"/story", saveStory)
		rt.private("POST "+base+"/autosave", autosave)
		rt.private("POST "+base+"/bring-in", editDraft(readBringIn))
		rt.private("POST "+base+"/call", editDraft(readCall))
		rt.private("POST "+base+"/give-choice", editDraft(readGivenChoice))
		for name, read := range edits {
			rt.private("POST "+base+"/"+name, editDraft(read))
		}
	}
	rt.private("POST /drafts/{id}/approve", approveDraft)
	rt.private("POST /drafts/{id}/reject", rejectDraft)
	rt.private("POST /drafts/{id}/undo", undoApproval)
	rt.private("POST /drafts/{id}/by-hand", answerByHand)
	rt.private("POST /drafts/{id}/finding", decideInDraft)
	rt.private("POST /drafts/{id}/remember", rememberInDraft)
	rt.private("POST /drafts/{id}/posted", onReply(markPosted))
	rt.private("POST /drafts/{id}/unposted", onReply(func(v *visit) error { return v.desk.Drafts.UnmarkPosted(v.ctx, v.id()) }))
	rt.private("POST /drafts/{id}/send", onReply(func(v *visit) error { return v.desk.Replies.Send(v.ctx, v.id()) }))
	rt.private("POST /drafts/{id}/skip", onReply(func(v *visit) error { return v.desk.Replies.Skip(v.ctx, v.id()) }))
	rt.private("GET /drafts/{id}/next", showNext)
	rt.private("GET /episodes/{id}/battle/map.png", showFieldPicture)
}
