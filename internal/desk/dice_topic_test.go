package desk

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/people"
	"arbiter/internal/desk/publish"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// sharedDice has three episodes that take dice from topic 4.
func sharedDice(t *testing.T) table {
	g := newTable(t, 3, "Старая застава", "Переправа", "Чужая игра", "Кубики")
	for id := range int64(3) {
		g.add(id+1, 4, storage.Dice)
	}
	return g
}

func TestNotInMineLeavesARollToTheOtherEpisodes(t *testing.T) {
	g := sharedDice(t)
	g.AddPost(1, "Сойка", "Иду.")
	placed, asked := g.say(4, "Сойка", aRoll), g.say(4, "Прохожий", "[hide]тайное[/hide]"+aRoll)
	g.sync()
	says := func(sees int64, post string, where storage.Placement) error {
		return g.Episodes.Place(t.Context(), sees, post, where, func(id int64) error {
			if id != sees {
				return msg.Err("roles.limited", "names", "")
			}
			return nil
		})
	}
	asks := func(post string, want ...int64) {
		t.Helper()
		g.sync()
		got := slices.DeleteFunc([]int64{1, 2, 3}, func(id int64) bool { return !slices.Contains(g.unsure(id), post) })
		if !slices.Equal(got, want) {
			t.Fatalf("episodes %v ask about %s, want %v", got, post, want)
		}
	}
	must(t, says(3, asked, storage.NotHere))
	asks(asked, 1, 2)
	must(t, says(2, asked, storage.NotHere))
	asks(asked, 1)
	must(t, says(3, asked, storage.Unsure))
	asks(asked, 1, 2, 3)
	must(t, says(3, asked, storage.NotHere))
	must(t, g.place(1, asked, 3))
	asks(asked)
	g.rules(3, asked)

	if err := says(2, placed, storage.NotHere); !msg.Is(err, "roles.limited") {
		t.Errorf("a roll was taken from an unseen episode: %v", err)
	}
	must(t, says(1, placed, storage.NotHere))
	asks(placed, 2, 3)
	g.rules(1)
}

func TestAMovedRollIsLinkedAndAnAnsweredOneStays(t *testing.T) {
	g := sharedDice(t)
	g.AddPost(1, "Сойка", "Иду.")
	roll := g.say(4, "Сойка", aRoll)
	g.sync()
	must(t, g.place(1, roll, 2))
	if d := g.rules(2, roll); !strings.Contains(d.BBCode, g.url+"/viewtopic.php?p=6#p6") {
		t.Errorf("the reply does not link the post:\n%s", d.BBCode)
	}
	for _, want := range []bool{false, true} {
		if want {
			g.approve(2)
		}
		topics, err := g.Episodes.Topics(t.Context(), 1)
		if must(t, err); topics[1].Answered[roll] != want {
			t.Errorf("answered is not %v", want)
		}
	}
}

func TestARollPaysADebtButPassesNoStrictTurn(t *testing.T) {
	for pace, want := range map[storage.Pace]string{storage.Free: "Грач,", storage.Rounds: "Грач", storage.Turns: "Сойка,"} {
		g := newTable(t, 1, "Застава", "Кубики")
		g.add(1, 2, storage.Dice)
		g.AddPost(1, "Сойка", "Иду.")
		g.AddPost(1, "Грач", "Иду.")
		g.AddPost(1, "Мастер", "Обвал!")
		g.sync()
		plan := moderate.Plan{Pace: pace, Order: []string{"Сойка", "Грач"}, Tactical: pace == storage.Rounds}
		must(t, g.Moderation.Pace(t.Context(), 1, "", func(p *moderate.Plan) { *p = plan }))
		debtors := func() string { // the GM has no name
			g.sync()
			owed, err := g.People.Owed(t.Context(), 1, people.SeesAll)
			must(t, err)
			var names []string
			for _, debtor := range owed.Debtors {
				names = append(names, debtor.Name)
			}
			return strings.Join(names, ",")
		}
		roll := g.AddPost(2, "Сойка", aRoll)
		if got := debtors(); got != want {
			t.Errorf("pace %q: the debtors are %q, want %q", pace, got, want)
		}
		g.DeletePost(roll)
		if got := debtors(); !strings.Contains(got, "Сойка") {
			t.Errorf("pace %q: a deleted roll leaves %q", pace, got)
		}
		g.AddPost(2, "Сойка", aRoll)
		g.AddPost(1, "Сойка", "Бегу.")
		g.sync()
		docket, err := g.Moderation.DocketOf(t.Context(), 1)
		if must(t, err); len(docket.Open()) > 0 {
			t.Errorf("pace %q: the post after a roll is found %v", pace, docket.Open())
		}
	}
}

func TestADiceTopicCanBeRuledSinceTheGMsLastPost(t *testing.T) {
	g := newTable(t, 1, "Застава", "Кубики")
	g.PostsPerPage = 2
	g.AddPost(1, "Сойка", "Иду.")
	g.say(2, "Сойка", aRoll)
	g.say(2, "Мастер", "Попала.")
	first, second := g.say(2, "Сойка", aRoll), g.say(2, "Сойка", "[roll]1d6[/roll]")
	_, err := g.Watch.AddTopic(t.Context(), watch.TopicRequest{Episode: 1, URL: g.topic(2), Role: storage.Dice, Since: new(storage.SinceGM)})
	must(t, err)
	g.sync()
	g.rules(1, first, second)
	g.say(2, "Мастер", "Жду остальных.")
	g.sync()
	g.rules(1, first, second)
}

func TestAnEpisodeMovesToAnotherCampaignWithAllItsTopics(t *testing.T) {
	g := newTable(t, 2, "Старая застава", "Переправа", "Дальше", "Кубики", "Чужая игра")
	g.add(1, 3, storage.Story)
	g.add(1, 4, storage.Dice)
	g.add(2, 4, storage.Dice)
	_, err := g.Watch.Add(t.Context(), watch.Request{URL: g.topic(5), Campaign: "Космос", GMs: []string{"Зоя"}})
	must(t, err)
	g.AddPost(2, "Грач", "Плыву.")
	continued, rolled := g.say(3, "Сойка", aRoll), g.say(4, "Сойка", aRoll)
	g.sync()
	was := g.rules(1, continued, rolled)

	_, err = g.Drafts.Move(t.Context(), 1, 2)
	must(t, err)
	if now := g.rules(1, continued, rolled); !reflect.DeepEqual(now.Reply.Verdict.Rolls(), was.Reply.Verdict.Rolls()) {
		t.Errorf("it was\n%s\nand is\n%s", was.Markdown, now.Markdown)
	}
	ours, theirs := g.say(4, "Сойка", "[roll]1d6[/roll]"), g.say(4, "Грач", aRoll)
	g.sync()
	g.rules(1, continued, rolled, ours)
	g.rules(2, theirs)
	if e := storedEpisode(t, g.Desk, 1); e.Campaign != 2 || e.Latest().Key != "3" || len(e.Topics()) != 3 {
		t.Errorf("after the move: %+v", e)
	}
}

func TestAReplyInFlightIsNotRepeatedInTheNextTopic(t *testing.T) {
	for _, landed := range []bool{true, false} {
		g := newTable(t, 1, "Застава", "Дальше")
		g.SetRules(localforum.Rules{Password: "тайна"})
		board := storage.Board{URL: g.url + "/", Username: "Робот", Publish: true}
		must(t, g.Boards.Save(t.Context(), board, &storage.Secret{Password: "тайна"}))
		roll := fmt.Sprint(g.AddPost(1, "Сойка", aRoll))
		g.sync()
		reply := g.rules(1, roll)
		g.approve(1)
		g.SetFault(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
			if r.Method != http.MethodPost || r.URL.Path != "/posting.php" {
				serve.ServeHTTP(w, r)
				return
			}
			w.WriteHeader(http.StatusGatewayTimeout)
		})
		trySync(t, g.Desk)
		g.SetFault(nil)
		g.add(1, 2, storage.Story)
		if landed {
			g.AddPost(1, "Робот", reply.BBCode)
		}
		stands := func(want publish.State, inNext int) {
			t.Helper()
			trySync(t, g.Desk)
			progress, err := g.Replies.Progress(t.Context(), reply.ID)
			if must(t, err); progress.State != want || len(g.Posts(2))-1 != inNext {
				t.Fatalf("landed %v: %s, with %d posts in the next topic: %s", landed, progress.State, len(g.Posts(2)), progress.Text.EN)
			}
		}
		g.Store.Now = func() time.Time { return time.Now().Add(time.Hour) }
		if landed {
			stands(publish.Posted, 0)
			continue
		}
		stands(publish.Asking, 0)
		must(t, g.Replies.Send(t.Context(), reply.ID))
		stands(publish.Posted, 1)
	}
}

func TestALoginsAccountIsGMEnoughForANewWatch(t *testing.T) {
	g := newTable(t, 0, "Застава")
	for _, want := range []bool{true, false} {
		w, err := g.Watch.Add(t.Context(), watch.Request{URL: g.topic(1), Campaign: "Застава"})
		if must(t, err); w.NoGM != want {
			t.Errorf("NoGM is not %v", want)
		}
		login := storage.Login{Name: fmt.Sprint(want), Accounts: []string{"Мастер"}}
		must(t, g.Store.Write(t.Context(), func(tx *storage.Tx) error { return tx.SaveLogin(&login) }))
	}
}

func TestAnInflectedTitlePlacesARollIfItIsWrittenAsAName(t *testing.T) {
	g := newTable(t, 4, "Белый парус", "Переправа", "Старый мост, часть 2", "Старый мост", "Кубики")
	for id := range int64(4) {
		g.add(id+1, 5, storage.Dice)
	}
	want := map[int64][]string{}
	for _, c := range []struct {
		text    string
		episode int64
	}{
		{"Для Белого паруса: ", 1},
		{"Это бросок в «белом парусе», если что. ", 1},
		{"К Переправе ", 2},
		{"Для Старого моста (часть 2) ", 3},
		{"На Старом мосту ", 4},
		{"Бегу к переправе ", 0},
		{"Прячусь за белым парусом ", 0},
		{"Для Белого паруса или Старого моста ", 0},
	} {
		want[c.episode] = append(want[c.episode], g.say(5, "Сойка", c.text+aRoll))
	}
	g.sync()
	for id := range int64(4) {
		g.rules(id+1, want[id+1]...)
	}
}
