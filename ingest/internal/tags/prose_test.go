package tags

import (
	"slices"
	"strings"
	"testing"

	"arbiter/internal/post"
)

func TestProseIsTheAuthorsOwnStory(t *testing.T) {
	body := post.FromBBCode("Раз [action]тег[/action] два [quote]цитата[/quote][s]зачёркнуто[/s][spoiler=Офф]вне игры[/spoiler]" +
		"[spoiler=Тем временем]три[/spoiler]\nПриказы\nПехота: окопаться\n\nчетыре")
	if got := strings.Fields(Prose(body, nil)); !slices.Equal(got, []string{"Раз", "два", "три", "четыре"}) {
		t.Errorf("got %q", got)
	}
}
