package web

import (
	"math"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"arbiter/internal/desk/backup"
	"arbiter/internal/msg"
)

type backupsView struct {
	Folder string
	Kept   []keptLine
}

type keptLine struct {
	backup.Copy
	URL string
	// Downloads is false on a first run, when nobody has signed in.
	Downloads bool
}

var backupsPage = newPage[backupsView]("backups", inSettings, "computer/*.html")

// Weight is the copy's size in words.
func (l keptLine) Weight() msg.Text {
	if l.Size < 1<<20 {
		return msg.T("backups.kilobytes", "n", int(l.Size>>10))
	}
	return msg.T("backups.megabytes", "n", int(math.Round(float64(l.Size)/(1<<20))))
}

// keptCopies gives the copies their addresses under the page at base.
func keptCopies(v *visit, kept []backup.Copy, base string) (lines []keptLine) {
	for _, c := range kept {
		address := base + "/kept/" + url.PathEscape(c.Name) + keyQuery(v)
		lines = append(lines, keptLine{c, address, v.gm.Name != ""})
	}
	return lines
}

func showBackups(v *visit) (err error) {
	view := backupsView{Kept: keptCopies(v, v.desk.Backups.Kept(), "/backups")}
	if view.Folder, err = filepath.Abs(v.desk.Config.Backup.Dir); err != nil {
		return err
	}
	return backupsPage.show(v, view)
}

func downloadFresh(v *visit) error { return v.desk.Backups.Fresh(v.ctx, v.sendCopy) }

func downloadKept(v *visit) error {
	kept, err := v.desk.Backups.Named(v.r.PathValue("name"))
	if err != nil {
		return err
	}
	return v.sendCopy(kept)
}

func (v *visit) sendCopy(c backup.Copy) error {
	file, err := os.Open(c.Path)
	if err != nil {
		return msg.Err("backups.gone", "name", c.Name)
	}
	defer func() { _ = file.Close() }() // nothing was written
	v.leaveDesk()
	_ = http.NewResponseController(v.w).SetWriteDeadline(time.Time{}) // fails only if the visitor has left
	v.sendAs(c.Name, "application/vnd.sqlite3")
	http.ServeContent(v.w, v.r, "", c.Made, file)
	return nil
}
