package endtoend

import (
	"fmt"
	"testing"

	"arbiter/internal/stamp"
)

// The GM points at the opening post by mistake.
func TestUnmarkingAReplyLeavesWhatTheTopicShowsOfIt(t *testing.T) {
	t.Parallel()
	type shown struct{ Status, BBCode string }
	approved := func(t *testing.T) (table, string) {
		g := playing(t)
		g.run("drafts", "approve", "1")
		return g, stamp.Marks(asJSON[shown](g.machine, "drafts", "show", "1").BBCode)[0].ID
	}
	unmarked := func(g table, want string) {
		g.run("drafts", "unposted", "1")
		if got := asJSON[shown](g.machine, "drafts", "show", "1").Status; got != want {
			g.Errorf("the draft is %s, want %s", got, want)
		}
	}
	t.Run("half of it was there before", func(t *testing.T) {
		g, mark := approved(t)
		g.forum.AddPost(1, gm, fmt.Sprintf("‹Arbiter %s; 1/2›", mark))
		g.run("sync")
		g.run("drafts", "posted", "1", "1")
		unmarked(g, "approved")
	})
	t.Run("all of it has come since", func(t *testing.T) {
		g, mark := approved(t)
		g.run("drafts", "posted", "1", "1")
		g.forum.AddPost(1, gm, fmt.Sprintf("‹Arbiter %s›", mark))
		g.run("sync")
		unmarked(g, "posted")
	})
}
