package verify

import (
	"strings"
	"testing"
)

func TestAnEditMarkIsExplainedWhereTheTopicCan(t *testing.T) {
	hash, first, second := honest.commitment(), honest.post(1, "gm1"), honest.post(2, "gm2")
	quote := "[quote]" + hash + "[/quote]"
	for name, c := range map[string]struct {
		engine string
		posts  Topic
		edited int
		want   EditReason
	}{
		"two replies":       {"mybb", topic("Kais", "Hi", "GM", first+"\n[hr]\n"+second), 1, Merged},
		"a hash after text": {"mybb", topic("GM", "Dawn.\n[hr]\n"+hash, "Kais", "Hi", "GM", first), 0, Merged},
		"another engine":    {"phpbb", topic("Kais", "Hi", "GM", first+"\n[hr]\n"+second), 1, ""},
		"a reply's rule":    {"mybb", topic("Kais", "Hi", "GM", "Dawn.\n[hr]\n"+first, "GM", second), 1, ""},
		"the opening post":  {"phpbb", topic("GM", "Dawn.\n"+hash, "Kais", "Hi", "GM", first), 0, Opening},
		"quoted in time":    {"phpbb", topic("GM", hash, "Kais", quote, "GM", first), 0, Confirmed},
		"quoted late":       {"phpbb", topic("GM", hash, "Kais", "Hi", "Irma", quote, "GM", first), 0, Opening},
		"a post of its own": {"phpbb", topic("GM", "Dawn.", "GM", hash, "Kais", "Hi", "GM", first), 1, ""},
	} {
		c.posts.Engine, c.posts.Posts[c.edited].Edited = c.engine, true
		report := Check(c.posts, nil)
		key, text := report.Keys[len(report.Keys)-1], report.Text().EN
		if key.Status != Verified || !key.HashEdited || key.EditReason != c.want {
			t.Errorf("%s: %+v", name, key)
		}
		if strings.Contains(text, "has been edited") != (c.want == "") || strings.Contains(text, "verify.") {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestTheStartersHashNeedNotBeInTheOpeningPost(t *testing.T) {
	posts := topic("GM", "Dawn.", "GM", honest.commitment(), "Kais", "Hi", "Bot", honest.post(1, "p3.1"))
	if got := brief(Check(posts, nil)); got != "k1:verified | verified true" {
		t.Error(got)
	}
}
