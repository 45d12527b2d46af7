package web

import (
	"fmt"
	"testing"

	"arbiter/internal/msg"
)

func TestStoryIsPaged(t *testing.T) {
	s := begun(t, "percent")
	for i := 4; i <= 45; i++ {
		s.forum.AddPost(1, "Flint", fmt.Sprintf("Wave %d.", i))
	}
	s.sync()
	middle := s.get("/episodes/1").want(200, "Wave 45.", "Wave 26.", "!Wave 25.", "!Later").follow("[rel=prev]").want(200, "Wave 25.", "Wave 6.", "!Wave 26.")
	middle.follow("[rel=prev]").want(200, "The fog lifts", "!Wave 6.", "!Earlier")
	middle.follow("[rel=next]").want(200, "Wave 26.", "!Wave 25.")
	s.get("/episodes/1?after=").want(200, "The fog lifts", "Wave 20.", "!Wave 21.")
	s.get("/episodes/9").want(404, "There is no episode 9.", "!arbiter status")
}

func TestSceneRoundsAndSettingsOfAnEpisode(t *testing.T) {
	s := begun(t, "percent")
	s.get(mirrasSheet).press("#save", "value:agility", "9").want(200)
	scene := s.get("/episodes/1/scene")
	scene.press("#save", "tag", "fog", "own-name", "sea spray", "own-value", "-7").want(200, "sea spray")
	scene.press("#save", "tag", "rain").want(409)
	s.get("/episodes/1/draft").want(200, "sea spray", "fog −10").press("#approve").want(200)

	s.get("/episodes/1/rounds").want(200, "Round 1", "Climb the wall").follow(".amend-link").press("#amend button", "note", "The wall was lower.").want(200, "The wall was lower.")
	s.get("/episodes/1/scene").follow("#declare").want(200, "Details")
	s.get("/episodes/1/scene").press("[value=new-scene]").want(200, "New scene").press("#approve").want(200)
	s.get("/episodes/1/scene").want(200, "!sea spray")

	settings := s.get("/episodes/1/settings")
	settings.press("#save", "round-hours", "soon", "story-date", "Spring").want(422, "soon").wantField("story-date", "Spring")
	settings.press("#save", "round-hours", "72", "story-date", "Spring", "gms", "Flint").want(200, "Spring", "Deadline: in 2 days", "Round 3").wantField("gms", "Flint")
	settings.press("#save").want(409)
}

func TestFieldAndForecast(t *testing.T) {
	s := demoSite(t, msg.EN)
	s.sync()
	page := s.get("/episodes/5/battle").want(200, "1000 trial runs")
	if page.Find(".map svg").Length() != 1 || page.Find("#forecast tbody tr").Length() == 0 {
		t.Errorf("no map or no forecast:\n%s", page.words())
	}
	s.get("/episodes/5/battle?public=1").want(200, "!hidden from players", "!trial runs")
}
