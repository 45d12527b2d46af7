package demo

import (
	"regexp"
	"strings"
	"testing"

	"arbiter/internal/desk/verify"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

var (
	folded = regexp.MustCompile(`(?s)\[spoiler=.*\[/spoiler\]`)
	asked  = regexp.MustCompile(`(?m)^.*\n.*\[/(выбор|choose)\]$`)
)

func TestRepliesAreCompactAndVerify(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		d := start(t, lang)
		for episode := range int64(5) {
			open := openDraft(t, d, episode+1)
			if strings.Count(open.Markdown, "[spoiler=") != 1 || !open.Reply.Compact {
				t.Errorf("%s: no compact reply with one spoiler:\n%s", lang, open.Markdown)
			}
			for _, ruling := range open.Reply.Public().Verdict.Rulings {
				ruling.Effects = nil
				alone := game.Reply{Lang: lang, Compact: true, Verdict: game.Verdict{Rulings: []game.Ruling{ruling}}}
				shown := asked.ReplaceAllString(folded.ReplaceAllString(render.Markdown(alone, render.Dialect{}), ""), "")
				if lines := msg.NonEmpty(strings.Split(shown, "\n")...); len(lines) > 3 {
					t.Errorf("%s: %d lines:\n%s", lang, len(lines), shown)
				}
			}
			e, err := d.Desk.Drafts.Review(t.Context(), open.ID)
			must(t, err)
			open.Reply.Proof.Key = dice.RoundKey(e.Episode.Seed, open.Reply.Proof.Round)
			checkEverywhere(t, open.Reply)
		}
	}
}

// checkEverywhere posts a reply in both styles on every forum, whole and in parts, and checks its rolls.
func checkEverywhere(t *testing.T, reply game.Reply) {
	t.Helper()
	rolls := len(reply.Public().Verdict.Rolls())
	for _, engine := range []string{"phpbb", "mybb", "punbb", "smf", "mybbru", "xenforo", "invision", "2ch", "discourse", ""} {
		for n := range 4 {
			dialect := render.DialectOf(engine)
			if reply.Compact = n%2 == 0; n > 1 {
				dialect.MaxLength = 1500
			}
			parts, err := render.Parts(render.Markdown(reply, dialect), dialect)
			must(t, err)
			var topic verify.Topic
			for _, part := range parts {
				topic.Posts = append(topic.Posts, verify.ReadText(part).Posts...)
				if strings.Count(part, "[spoiler") != strings.Count(part, "[/spoiler]") {
					t.Errorf("%s: a spoiler is cut open:\n%s", engine, part)
				}
			}
			if report := verify.Check(topic, nil); !report.OK || report.Count(verify.Verified) != rolls {
				t.Errorf("%s, compact %v, %d parts: %s Want %d.", engine, reply.Compact, len(parts), report.Summary().EN, rolls)
			}
		}
	}
}
