package web

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func TestArchivesAreDownloadedByGMsAlone(t *testing.T) {
	s := demoSite(t, msg.RU)
	s.get("/episodes/1/archive").want(http.StatusOK, "Для игроков", "Для читалки")
	for _, path := range []string{"/episodes/1/archive", "/campaigns/1/archive"} {
		got := s.get(path+"?format=html&edition=players&no-pictures=on").want(http.StatusOK, "Действующие лица", "Глава 1")
		if name := got.header.Get("Content-Disposition"); !strings.HasPrefix(name, "attachment;") || !strings.HasSuffix(name, ".html") {
			t.Errorf("%s is sent as %q", path, name)
		}
	}
	s.get("/episodes/1/archive?format=json&edition=story").want(http.StatusUnprocessableEntity, "выберите md, html или epub")
	s.get("/episodes/99/archive?format=md").want(http.StatusNotFound)
	if got := emptySite(t, Options{}).stranger().get("/episodes/1/archive?format=json&edition=gm"); got.header.Get("Content-Disposition") != "" || got.status == http.StatusNotFound {
		t.Error("a stranger reached the archive")
	}
	s.get("/campaigns/1/chronology").want(http.StatusOK, "Мирра", "[url=")
	s.get("/campaigns/1/chronology?download=1").want(http.StatusOK, "Хронология: ")

	s.get("/episodes/1/close").press("#close", "drop-draft", "on").want(http.StatusOK, "Архив эпизода сохранён", "Скачать архив")
	if files, err := os.ReadDir(s.desk.Config.ArchiveDir); err != nil || len(files) == 0 {
		t.Errorf("closing wrote %v: %v", files, err)
	}
}
