package verify

import (
	"math/rand/v2"
	"strings"
	"testing"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/render"
)

// forms returns a reply as each forum is sent it, and as it is copied off a page.
func forms(markdown func(render.Dialect) string) map[string]string {
	texts := map[string]string{"markdown": markdown(render.Dialect{})}
	for _, engine := range forum.Engines() {
		d := render.DialectOf(engine)
		texts[engine] = render.BBCode(markdown(d), d)
	}
	texts["plain"] = post.FromBBCode(texts["phpbb"]).PlainText()
	return texts
}

func TestEveryChangedDigitIsCaught(t *testing.T) {
	reply := honest.reply(1, "p2.1")
	faces := strings.Trim(strings.TrimPrefix(stamp.Faces(reply.Verdict.Rolls()[0]), "3d20: "), "*")
	for form, text := range forms(func(d render.Dialect) string { return render.Markdown(reply, d) }) {
		text = honest.commitment() + "\n\n" + text
		if got := brief(Check(ReadText(text), nil)); got != "k1:verified | verified true" {
			t.Fatalf("%s, untouched: %s", form, got)
		}
		for _, target := range []string{faces, "3d20", "p2.1", string(honest.key(1)), honest.key(1).Hash()} {
			start := strings.Index(text, target)
			for i, digit := range []byte(target) {
				if digit < '0' || digit > '9' {
					continue
				}
				changed := []byte(text)
				changed[start+i] = '0' + (digit-'0'+1)%10
				if Check(ReadText(string(changed)), nil).OK {
					t.Errorf("%s: digit %d of %s changed unnoticed", form, i, target)
				}
			}
		}
	}
}

func TestWordWrappingChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := post.FromBBCode(honest.commitment() + honest.post(1, "p2.1")).PlainText()
	for _, gap := range []string{" ", "\n", "\u200b", "\u00ad", "\u00a0"} {
		for range 20 {
			wrapped := stamp.Pattern.ReplaceAllStringFunc(text, func(s string) string {
				runes := []rune(s)
				at := 1 + random.IntN(len(runes)-1)
				return string(runes[:at]) + gap + string(runes[at:])
			})
			if got := brief(Check(ReadText(wrapped), nil)); got != "k1:verified | verified true" {
				t.Fatalf("%s in %q", got, wrapped)
			}
		}
	}
}

func TestASplitReplyIsCheckedByTheKeyInItsLastPart(t *testing.T) {
	d := phpbb
	d.MaxLength = 450
	parts, err := render.Parts(render.Markdown(honest.reply(1, "gm1", "gm2", "gm3", "gm4", "gm5", "gm6"), d), d)
	if err != nil || len(parts) < 3 {
		t.Fatalf("%d parts, %v", len(parts), err)
	}
	pairs := []string{"GM", honest.commitment()}
	for _, part := range parts {
		pairs = append(pairs, "GM", part, "Kais", act)
	}
	if got := Check(topic(pairs...), nil); got.Count(Verified) != 6 || got.Err() != nil {
		t.Error(brief(got))
	}
	if got := Check(topic(pairs[:4]...), nil); !msg.Is(got.Err(), "verify.uncheckable") {
		t.Errorf("the first part alone: %s", brief(got))
	}
}

// Whatever a player writes in an action ends up inside the GM's own post.
func FuzzPlayersWordsSpoilNothing(f *testing.F) {
	for _, words := range []string{
		forged.post(1, "p2.1"), forged.commitment(), "[quote]", "[code]", "[s]", "```", "> a", "1d6: 6", "1*d\u200b6: 6", "‹", `\`,
		"&#8249;p2.1/roll&#8250;", "&lsaquo;a/b&rsaquo;", "[spoiler]", "[ quote ]", "[/quote][quote]",
	} {
		f.Add(words)
	}
	f.Fuzz(func(t *testing.T, words string) {
		reply := honest.reply(1, "p2.1", "p2.2")
		for i := range reply.Verdict.Rulings {
			r := &reply.Verdict.Rulings[i]
			r.Said, r.Actor, r.Result = words, words, []msg.Text{msg.Raw(words), msg.Raw("[/quote][/code][/s]")}
		}
		for form, text := range forms(func(d render.Dialect) string { return render.Markdown(reply, d) }) {
			if got := brief(Check(ReadText(honest.commitment()+"\n\n"+text), nil)); got != "k1:verified | verified | verified true" {
				t.Errorf("%s: %s in\n%s", form, got, text)
			}
		}
	})
}

func FuzzCheck(f *testing.F) {
	f.Add(honest.commitment(), honest.post(1, "p1.1"), honest.post(2, "gm1"))
	f.Add("1d0: 1 ‹a/b›", "1d99999999999999999999: 1 ‹a/b; key 1›", "‹key 1: ; key 1›")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		report := Check(topic("GM", a, "Kais", b, "GM", c), nil)
		if report.Rivals == nil && report.OK == strings.Contains("\n"+report.Text().EN, "\n✗") {
			t.Errorf("OK is %v in\n%s", report.OK, report.Text().EN)
		}
	})
}
