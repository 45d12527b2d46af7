package markup_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/internal/testkit/sample"
	"arbiter/render/internal/markup"
	"arbiter/render/internal/reply"
)

var awkward = []string{
	"[b]жирный[/b]", "[url=http://a.example]x[/url]", "[*]", "[you]", "[/quote]", "[spoiler]", "**a** _b_ ~~c~~ `d`", "2*3*4",
	"- Привет", "+ a", "1. раз", "1) раз", "1.", "# a #", "> a", "---", "===", ":-:", "a | b", "<script>alert(1)</script>", "<http://a.example>",
	"![a](http://a.example/b.png)", "[a]: http://a.example", "&amp; &#91;b&#93;", `a\`, "a\n\n# b", "@admin @everyone", ":D (8) :cool: (c)",
	"‹Arbiter aaaaaaaa›", "\u202eabc", "```", "«a»", "\x00\xff",
}

// said puts words in every place of a reply that a player or a cast file can fill.
func said(words string) game.Reply {
	text := msg.Raw(words)
	option := game.Option{Named: game.Named{ID: "a", Name: text}}
	return game.Reply{Lang: msg.RU, Mark: "k3x9a2bq", Held: []string{words}, Verdict: game.Verdict{Rulings: []game.Ruling{{
		Actor: words, Target: words, Said: words, Formula: words, Total: new(1), Move: option.Named, Outcome: option.Named,
		Terms: []game.Term{{Label: text, Working: words, Sum: text}, {Label: text, Off: true}}, Result: []msg.Text{text, text}, Changes: []msg.Text{text},
		Choices: []game.Choice{{Actor: words, Prompt: text, Pending: true, Picks: 1, Options: []game.Option{option}}},
		Effects: []game.Effect{{Kind: game.ItemEffect, Actor: words, Key: words, Delta: 1}},
	}}}}
}

// shape lists a tree's markup without its words.
func shape(n post.Node) string {
	inside := ""
	for _, child := range n.Children {
		inside += shape(child)
	}
	if n.Kind == post.Text {
		return ""
	}
	return string(n.Kind) + "(" + inside + ")"
}

func FuzzPlayersWordsStayText(f *testing.F) {
	for _, words := range awkward {
		f.Add(words)
	}
	f.Fuzz(func(t *testing.T, words string) {
		if strings.Trim(markup.Escape(words), `\:. `) == "" {
			t.Skip("an empty name has no line to compare")
		}
		want := strings.Join(strings.Fields(stamp.Defuse(strings.Map(markup.Printable, words))), " ")
		if got := markup.ParseMarkdown(markup.Escape(words), "[").PlainText(); got != want {
			t.Errorf("%q reads as %q", want, got)
		}
		for _, engine := range append(slices.Collect(maps.Keys(markup.Dialects)), "unknown") {
			d := markup.DialectOf(engine)
			got, tame := reply.Markdown(said(words), d), reply.Markdown(said("слово"), d)
			if shape(markup.ParseMarkdown(got, "[")) != shape(markup.ParseMarkdown(tame, "[")) {
				t.Fatalf("%s: the words changed the Markdown:\n%s", engine, got)
			}
			got, tame = markup.BBCode(got, d), markup.BBCode(tame, d)
			if !markup.KeepsJoiner(d) {
				got = strings.ReplaceAll(got, markup.Joiner, "")
			}
			if !markup.TakesMarkdown(d) && !slices.Equal(latinTag.FindAllString(got, -1), latinTag.FindAllString(tame, -1)) {
				t.Fatalf("%s: the words changed the BBCode:\n%s", engine, got)
			}
			if marks := stamp.Marks(got); len(marks) != 1 || marks[0].ID != "k3x9a2bq" {
				t.Fatalf("%s: marks %v", engine, marks)
			}
		}
	})
}

var latinTag = regexp.MustCompile(`\[/?[A-Za-z*]+`)

func TestNoAccidentalSmiliesOrMentions(t *testing.T) {
	codes := []string{
		":)", ":(", ":D", ":P", ":p", ":O", ":o", ":x", ":|", ":/", ":?", ":-)", ";)", ";D", "8)", "8-)", "%-)", "=)", "^^", "o.O", ":'(",
		">:(", "::)", "???", ":cool:", ":-*", "(c)", "(r)", "(tm)", "@admin", "&#91;", "&amp;",
	}
	for engine, d := range markup.Dialects {
		for _, code := range codes {
			got := markup.BBCode(reply.Markdown(said("ход "+code+" дальше"), d), d)
			if strings.Contains(strings.ReplaceAll(got, `\`, ""), " "+code) {
				t.Errorf("%s would take %s for a code", engine, code)
			}
			if betweenLetters.MatchString(got) {
				t.Errorf("%s: a markup.Joiner inside a word, in %q", engine, code)
			}
		}
	}
}

var betweenLetters = regexp.MustCompile(`[\pL\pN_]` + markup.Joiner + `[\pL\pN_]`)

func TestRepliesKeepSecrets(t *testing.T) {
	r := sample.Reply(msg.RU)
	r.Verdict.Rulings[0].Rolls = append(r.Verdict.Rulings[0].Rolls, sample.Rolled("SECRET", true, 1, 6)...)
	r.Verdict.Rulings[0].Choices = []game.Choice{{Private: true, Pending: true, Prompt: msg.Raw("SECRET"), Options: []game.Option{{Named: sample.Called("SECRET")}}}}
	for _, got := range []string{reply.Markdown(r, markup.Dialect{}), reply.Ruling(r.Verdict.Rulings[0], msg.RU)} {
		if strings.Contains(got, "SECRET") || strings.Contains(got, "Лис") {
			t.Error(got)
		}
	}
	// The guard fell from 6 to 4 in private, then to 3 in public.
	if got := reply.Markdown(r, markup.Dialect{}); !strings.Contains(got, "здоровье 6 → 5") {
		t.Errorf("the private wound shows:\n%s", got)
	}
}

func TestNarrationCannotSwallowTheMark(t *testing.T) {
	for _, story := range []string{"[quote]без конца", "[code]", "[s]", "[hide]", "[spoiler]\nтекст", "```\nкод", "~~~", "[/b][QUOTE=a]"} {
		r := sample.Reply(msg.RU)
		r.Story.Opening = story
		d := markup.DialectOf("mybb.ru")
		got := markup.BBCode(reply.Markdown(r, d), d)
		if own := post.FromBBCode(got+"[/quote][/code][/s][/hide][/spoiler]").TextWithout(post.Quote, post.Code, post.Strike, post.Hidden, post.Spoiler); len(stamp.Marks(own)) != 1 {
			t.Errorf("%q:\n%s", story, got)
		}
	}
}
