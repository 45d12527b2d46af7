package markup_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/internal/testkit/sample"
	"arbiter/render/internal/markup"
	"arbiter/render/internal/reply"
)

func longReply(rulings int) game.Reply {
	r := sample.Reply(msg.RU)
	r.Verdict.Rulings = slices.Repeat(r.Verdict.Rulings[2:3], rulings)
	return r
}

func TestLongRepliesAreCutBetweenRulings(t *testing.T) {
	for engine, d := range markup.Dialects {
		markdown := reply.Markdown(longReply(140), d)
		parts, err := markup.Parts(markdown, d)
		if err != nil || len(parts) < 2 {
			t.Fatalf("%s: %d parts, %v", engine, len(parts), err)
		}
		for i, part := range parts {
			if size := len([]rune(part)); size > d.MaxLength || d.InBytes && len(part) > d.MaxLength {
				t.Errorf("%s: part %d has %d characters in %d bytes", engine, i+1, size, len(part))
			}
			if strings.Count(part, "захватить силой") != strings.Count(part, "[/выбор]") {
				t.Errorf("%s: part %d cuts a ruling", engine, i+1)
			}
		}
	}
}

func TestAShortReplyIsOnePostWithAPlainMark(t *testing.T) {
	d := markup.DialectOf("smf")
	parts, err := markup.Parts(reply.Markdown(sample.Reply(msg.RU), d), d)
	if err != nil || len(parts) != 1 || !slices.Equal(stamp.Marks(parts[0]), []stamp.Mark{{ID: "k3x9a2bq", Part: 1, Of: 1}}) {
		t.Errorf("%q, %v", parts, err)
	}
}

func TestALimitTooLowForOneStampIsRefused(t *testing.T) {
	if _, err := markup.Parts(reply.Markdown(sample.Reply(msg.RU), markup.Dialect{}), markup.Dialect{MaxLength: 60}); !msg.Is(err, "reply.limit-too-low") {
		t.Error(err)
	}
}

func TestPartsFitAndLoseNothing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"слово ", "Конец. ", "\n", "\n\n", "- Да. ", "🎲", "\"&\" ", strings.Repeat("я", 300)})
	cases := rapid.Custom(func(t *rapid.T) game.Reply {
		r := longReply(rapid.IntRange(0, 4).Draw(t, "rulings"))
		r.Story.Opening = strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "story"), "")
		return r
	})
	for seed := range 60 {
		d := markup.DialectOf([]string{"phpbb", "mybb", "mybb.ru", "2ch"}[seed%4])
		d.MaxLength = 450 + 13*seed
		markdown := reply.Markdown(cases.Example(seed), d)
		parts, err := markup.Parts(markdown, d)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, part := range parts {
			if want := []stamp.Mark{{ID: "k3x9a2bq", Part: i + 1, Of: len(parts)}}; markup.Length(d, part) > d.MaxLength || !slices.Equal(stamp.Marks(part), want) {
				t.Fatalf("seed %d, part %d: %q", seed, i+1, part)
			}
		}
		gotWords, gotStamps := contents(strings.Join(parts, "\n"))
		wantWords, wantStamps := contents(markup.BBCode(markdown, d))
		if gotWords != wantWords || !reflect.DeepEqual(gotStamps, wantStamps) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, gotWords, wantWords)
		}
	}
}

// contents returns a reply's words and stamps, marks and spacing aside.
func contents(bbcode string) (string, []stamp.Stamp) {
	text := post.FromBBCode(bbcode).PlainText()
	stamps := slices.DeleteFunc(stamp.Read(text), func(s stamp.Stamp) bool {
		_, isMark := s.(stamp.Mark)
		return isMark
	})
	return strings.Join(strings.Fields(stamp.Pattern.ReplaceAllString(text, "")), ""), stamps
}

func TestALongSpoilerIsClosedAndOpenedAgain(t *testing.T) {
	markdown := "[spoiler=Кости]\n\n" + strings.Repeat("Один бросок и его расчёт.\n\n", 40) + "[/spoiler]"
	d := markup.DialectOf("xenforo")
	d.MaxLength = 400
	parts, err := markup.Parts(markdown, d)
	if err != nil || len(parts) < 3 || strings.Count(strings.Join(parts, ""), "Один бросок") != 40 {
		t.Fatal(parts, err)
	}
	for _, part := range parts {
		if !strings.HasPrefix(part, `[spoiler="Кости"]`) || !strings.HasSuffix(part, "[/spoiler]") {
			t.Errorf("not folded: %s", part)
		}
	}
}
