package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/watch"
	"arbiter/storage"
)

func TestAPageTellsTimeInTheZoneOfItsOwnBoard(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Flint", lookAround)
	other := httptest.NewServer(g.forum)
	defer other.Close()
	topic := g.forum.AddTopic("The Orchard")
	g.forum.AddPost(topic, "Oleg", "Apples fall.")
	_, err := g.desk.Watch.Add(t.Context(), watch.Request{URL: other.URL + localforum.TopicPath(topic), Campaign: "Harvest"})
	must(t, err)
	for root, zone := range map[string]string{g.forumURL: "UTC+3", other.URL: "UTC+9"} {
		must(t, g.desk.Boards.Save(t.Context(), storage.Board{URL: root + "/", Timezone: zone}, nil))
	}
	g.sync()
	for path, zone := range map[string]string{"/drafts/1": "+3", "/episodes/1/draft": "+3", "/episodes/1": "+3", "/episodes/2": "+9"} {
		if told := g.get(path).want(http.StatusOK).Find("time").AttrOr("title", ""); !strings.Contains(told, zone) {
			t.Errorf("%s tells the time as %q, want the zone %s", path, told, zone)
		}
	}
}
