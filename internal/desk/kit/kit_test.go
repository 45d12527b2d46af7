package kit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/castfile"
	"arbiter/internal/desk/dryrun"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/internal/testkit/needs"
	"arbiter/render"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func example(t *testing.T, rules, cast string, lang msg.Lang) table {
	book, err := adjudicate.Builtin(rules)
	must(t, err)
	data, err := os.ReadFile(filepath.Join(needs.Root(t), "docs/examples", cast+".cast.toml"))
	must(t, err)
	sheets, err := castfile.Parse(cast, data)
	must(t, err)
	state := game.State{Cast: book.Prepare(sheets), Ground: &game.Ground{}}
	return table{book: book, lang: lang, public: state, whole: state}
}

func codeIn(n post.Node) (blocks []string) {
	if n.Kind == post.Code {
		return []string{n.PlainText()}
	}
	for _, child := range n.Children {
		blocks = append(blocks, codeIn(child)...)
	}
	return blocks
}

// copied returns what a player can copy from the posts, in which Arbiter itself must read nothing.
func copied(t *testing.T, at table, engine string) (tags []string) {
	texts, err := render.Kit(at.kit(), render.DialectOf(engine))
	must(t, err)
	for _, text := range texts {
		for _, bbcode := range text.Posts {
			body := post.FromBBCode(bbcode)
			if read := ingest.Tags(body, at.tagNames); len(read) > 0 {
				t.Errorf("the kit itself declares %v", read)
			}
			if own := body.OwnText(); !stamp.HasKit(own) || len(stamp.Read(own)) > 0 {
				t.Errorf("wrong stamps in %s", own)
			}
			tags = append(tags, codeIn(body)...)
		}
	}
	return tags
}

func TestEveryReadyTagIsRuledWithNoProblem(t *testing.T) {
	games := map[string]string{"wargame": "percent"}
	for _, name := range adjudicate.Names() {
		games[name] = name
	}
	for cast, rules := range games {
		for _, lang := range []msg.Lang{msg.RU, msg.EN} {
			at := example(t, rules, cast, lang)
			if lang == msg.EN {
				at.tagNames = game.TagNames{game.ActionTag: {"deed", "Move:"}}
			}
			foe := slices.IndexFunc(at.public.Actors, func(a game.Actor) bool { return a.Kind == game.NPC })
			served := map[string]bool{}
			for _, text := range copied(t, at, "phpbb") {
				t.Log(text)
				if foe >= 0 {
					text = strings.ReplaceAll(text, at.target(), at.public.Actors[foe].Name)
				}
				tags := ingest.Tags(post.FromBBCode(text), at.tagNames)
				if len(tags) != 1 || strings.Contains(text, "\u2060") || lang == msg.EN && strings.Contains(text, "[action") {
					t.Fatalf("%s: %q reads as %v", cast, text, tags)
				}
				owner := at.played()[max(0, slices.IndexFunc(at.played(), func(a game.Actor) bool {
					return tags[0].Actor != "" && (a.Name == tags[0].Actor || a.Side == tags[0].Actor)
				}))]
				verdict, err := dryrun.Trial{Book: at.book, State: at.public, Seed: "kit"}.Rule(dryrun.Player(owner.Players[0]), tags...)
				must(t, err)
				if len(verdict.Problems) > 0 || len(verdict.Rulings) == 0 && verdict.Battle == nil {
					t.Errorf("%s: %s: %v", cast, text, verdict.Problems)
				}
				served[tags[0].Actor] = true
			}
			for _, actor := range at.played() {
				if !served[actor.Name] && (actor.Kind != game.Unit || !served[actor.Side]) {
					t.Errorf("%s, %s: no tag for %s", cast, lang, actor.Name)
				}
			}
		}
	}
}

func TestASheetLeavesOutTheRulesCounters(t *testing.T) {
	sheet := example(t, "percent", "percent", msg.EN).sheet(game.Actor{Values: map[string]int{"used-scene:failed check": 1, "Juggling": 30}})
	if len(sheet.Values) != 1 || sheet.Values[0].Value != 30 {
		t.Error(sheet.Values)
	}
}

func TestABowIsKeptForShooting(t *testing.T) {
	got := example(t, "d20", "d20", msg.EN).actions(game.Actor{Name: "Ann", Players: []string{"ann"}, Items: []string{"longbow", "knife"}})
	if want := []string{"Strike; target: NAME; weapon: knife", "Shot; target: NAME; weapon: longbow"}; !slices.Equal(got[:2], want) {
		t.Error(got)
	}
}

func TestTheGuideHasAnExampleBeforeAnyoneHasASheet(t *testing.T) {
	for _, rules := range adjudicate.Names() {
		at := example(t, rules, rules, msg.EN)
		at.public = game.State{}
		tags := copied(t, at, "smf")
		t.Log(tags)
		if !strings.HasPrefix(tags[0], "[action]") {
			t.Errorf("%s: %q", rules, tags)
		}
	}
}

func TestTagsCopyAlikeFromEveryForumWithCodeBlocks(t *testing.T) {
	at := example(t, "d20", "d20", msg.EN)
	want := copied(t, at, "phpbb")
	for _, engine := range []string{"mybb", "punbb", "smf", "mybbru", "xenforo", "invision", "custom"} {
		if got := copied(t, at, engine); !slices.Equal(got, want) {
			t.Errorf("%s: %q", engine, got)
		}
	}
}

func TestALongGuideIsCutBetweenTags(t *testing.T) {
	at := example(t, "percent", "percent", msg.RU)
	for i := range 150 {
		at.public.Actors = append(at.public.Actors, at.public.Actors[0])
		at.public.Actors[len(at.public.Actors)-1].Name += strings.Repeat("а", i+1)
	}
	if cut, whole := copied(t, at, "xenforo"), copied(t, at, "phpbb"); !slices.Equal(cut, whole) {
		t.Errorf("%d tags of %d are left", len(cut), len(whole))
	}
}
