package main

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/publicjson"
)

// forumWithTopic serves a forum whose first topic holds one roll, and moves to an empty folder.
func forumWithTopic(t *testing.T) (*localforum.Forum, string) {
	t.Chdir(t.TempDir())
	forum := localforum.New()
	server := httptest.NewServer(forum)
	t.Cleanup(server.Close)
	forum.AddPost(forum.AddTopic("Мост"), "Мастер, старший", "Начали.")
	forum.AddPost(1, "Игрок", "[бросок]2d6[/бросок]")
	return forum, server.URL
}

func succeedsWith[T any](t *testing.T, args ...string) (out T) {
	t.Helper()
	got := arbiter(t, "", append(args, "--json")...)
	if err := json.Unmarshal([]byte(got.out), &out); got.code != 0 || err != nil {
		t.Fatalf("%v: %+v (%v)", args, got, err)
	}
	return out
}

func TestWatchSyncStatus(t *testing.T) {
	forum, url := forumWithTopic(t)
	first := succeedsWith[publicjson.Watched](t, "watch", url+"/viewtopic.php?p=2#p2", "--campaign", "Застава", "--gm", "Мастер, старший", "--language", "en")
	if first.Episode != "1" || first.Hash == "" || !strings.Contains(first.Commitment, first.Hash) {
		t.Errorf("%+v", first)
	}
	if again := succeedsWith[publicjson.Watched](t, "watch", url+localforum.TopicPath(1), "--campaign", "застава"); again != first {
		t.Errorf("watched again: %+v", again)
	}
	if got := succeedsWith[publicjson.Sync](t, "sync"); got.Episodes[0].New != 2 {
		t.Errorf("%+v", got)
	}

	forum.SetFault(localforum.LoginWall)
	if got := arbiter(t, "", "sync"); got.code != exitFailed || !strings.Contains(got.errOut, "Мост") || strings.Contains(got.out, "Без изменений") {
		t.Errorf("behind a wall: %+v", got)
	}
	if e := succeedsWith[publicjson.Status](t, "status").Episodes[0]; e.Posts != 2 || e.Declarations != 1 || e.Deleted != 0 || e.Error == "" {
		t.Errorf("%+v", e)
	}
}

func TestARefusedWatchLeavesNothing(t *testing.T) {
	_, url := forumWithTopic(t)
	if err := os.WriteFile("cast.toml", []byte("[[actor]]\nname = \"Мирра\"\nvalues = 7\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	topic := url + localforum.TopicPath(1)
	succeedsWith[publicjson.Watched](t, "watch", topic, "--campaign", "Застава")
	for want, args := range map[string][]string{
		"cast.toml":     {url + localforum.TopicPath(2), "--campaign", "Другая", "--cast", "cast.toml"},
		"percent":       {url + localforum.TopicPath(2), "--campaign", "Другая", "--rules", "шахматы"},
		"already plays": {url + localforum.TopicPath(2), "--campaign", "Застава", "--rules", "d20"},
		"Застава":       {topic, "--campaign", "Другая"},
		"address":       {"тема про мост", "--campaign", "Другая"},
		"password":      {strings.Replace(topic, "//", "//gm:sesame@", 1), "--campaign", "Другая"},
	} {
		got := arbiter(t, "", append([]string{"--lang", "en", "watch"}, args...)...)
		if got.code != exitFailed || !strings.Contains(got.errOut, want) || strings.Contains(got.errOut, "sesame") {
			t.Errorf("%v: %+v", args, got)
		}
	}
	if got := succeedsWith[publicjson.Status](t, "status"); len(got.Episodes) != 1 {
		t.Errorf("%+v", got)
	}
}

func TestSectionCommands(t *testing.T) {
	_, url := forumWithTopic(t)
	succeedsWith[publicjson.Watched](t, "watch", url+localforum.SectionPath, "--campaign", "Застава", "--pick")
	succeedsWith[publicjson.Sync](t, "sync")
	if got := arbiter(t, "", "section"); !strings.Contains(got.out, "[ ] 1  Мост") {
		t.Errorf("%+v", got)
	}
	if got := succeedsWith[[]publicjson.Section](t, "section", "follow", "1", "1"); got[0].Topics[0].Episode != "1" {
		t.Errorf("%+v", got)
	}
	if got := succeedsWith[[]publicjson.Section](t, "section", "unfollow", "1", "--new"); got[0].FollowNew || !got[0].Topics[0].Followed {
		t.Errorf("%+v", got)
	}
	if got := succeedsWith[[]publicjson.Section](t, "section", "remove", "1"); len(got) != 0 {
		t.Errorf("%+v", got)
	}
	if got := succeedsWith[publicjson.Sync](t, "sync"); len(got.Episodes) != 1 || got.Episodes[0].New != 2 {
		t.Errorf("the episode did not go on alone: %+v", got)
	}
}

func TestWatchSaysWhenHTTPSWasAGuess(t *testing.T) {
	_, url := forumWithTopic(t)
	topic := url + localforum.TopicPath(1)
	prints(t, "http://: "+topic, "watch", strings.TrimPrefix(topic, "http://"), "--campaign", "Мост")
}
