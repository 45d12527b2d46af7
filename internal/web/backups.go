package web

import (
	"net/http"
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
	// Restore is where its form goes. Download is empty on a first run.
	Restore, Download string
	Megabytes         int
}

var backupsPage = newPage[backupsView]("backups", inSettings, "computer/*.html")

func (s *Server) showBackups(v *visit) (err error) {
	var view backupsView
	if view.Folder, err = filepath.Abs(s.desk.Config.Backup.Dir); err != nil {
		return err
	}
	view.Kept = atDesk(s).kept(v)
	for i := range view.Kept {
		view.Kept[i].Download = view.Kept[i].Restore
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
