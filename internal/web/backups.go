package web

import (
	"math"
	"mime"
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
	URL       string
	Megabytes int
}

var backupsPage = newPage[backupsView]("backups", inSettings)

func (s *Server) showBackups(v *visit) (err error) {
	var view backupsView
	if view.Folder, err = filepath.Abs(s.desk.Config.Backup.Dir); err != nil {
		return err
	}
	for _, c := range s.desk.Backups.Kept() {
		view.Kept = append(view.Kept, keptLine{c, "/backups/kept/" + url.PathEscape(c.Name), int(math.Ceil(float64(c.Size) / (1 << 20)))})
	}
	return backupsPage.show(v, view)
}

func (s *Server) downloadFresh(v *visit) error { return s.desk.Backups.Fresh(v.ctx, v.sendCopy) }

func (s *Server) downloadKept(v *visit) error {
	kept, err := s.desk.Backups.Named(v.r.PathValue("name"))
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
	v.w.Header().Set("Content-Type", "application/vnd.sqlite3")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": c.Name}))
	http.ServeContent(v.w, v.r, "", c.Made, file)
	return nil
}

func (s *Server) offerKept(v *visit) error {
	token, err := s.desk.Backups.OfferKept(v.ctx, v.r.PathValue("name"))
	if err != nil {
		return v.refuse(err, s.showBackups)
	}
	return v.redirect(atDesk(s).path(v, token))
}
