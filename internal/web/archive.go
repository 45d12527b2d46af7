package web

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"os"
	"time"

	"arbiter/internal/desk/archive"
	"arbiter/internal/msg"
	"arbiter/render"
)

func (rt *router) archiveRoutes() {
	rt.private("GET /episodes/{id}/archive", showEpisodeArchive)
	rt.private("GET /campaigns/{id}/archive", showCampaignArchive)
	rt.private("GET /campaigns/{id}/chronology", showChronology)
}

type episodeArchiveView struct {
	episodeHead
	// NoGMEdition is why this GM cannot have it, if so: it holds the campaign's sheets whole.
	NoGMEdition msg.Text
}

var (
	episodeArchivePage  = newPage[episodeArchiveView]("episode-archive", inCampaigns, campaignParts, "archive/*.html")
	campaignArchivePage = newPage[campaignHead]("campaign-archive", inCampaigns, campaignParts, "archive/*.html")
	chronologyPage      = newPage[chronologyView]("chronology", inCampaigns, campaignParts)
)

func showEpisodeArchive(v *visit) error {
	head, err := episodeOf(v, "archive")
	if err != nil {
		return err
	}
	view, barred := episodeArchiveView{episodeHead: head}, v.may.WholeCampaign(head.Game.ID)
	if barred != nil {
		view.NoGMEdition = msg.Explain(barred)
	}
	form := func(v *visit) error { return episodeArchivePage.show(v, view) }
	if barred != nil && archive.Edition(v.field("edition")) == archive.GM {
		return v.refuse(barred, form)
	}
	return offerArchive(v, archive.Request{Episode: head.ID}, form)
}

func showCampaignArchive(v *visit) error {
	head, err := campaignOf(v, "archive")
	if err != nil {
		return err
	}
	return offerArchive(v, archive.Request{Campaign: head.ID}, func(v *visit) error { return campaignArchivePage.show(v, head) })
}

// offerArchive shows the form, or sends the file that it asked for.
func offerArchive(v *visit, r archive.Request, form handler) error {
	r.Format = archive.Format(v.field("format"))
	if r.Format == "" {
		return form(v)
	}
	r.Edition, r.NoPictures = cmp.Or(archive.Edition(v.field("edition")), archive.Players), v.checked("no-pictures")
	if err := downloadArchive(v, r); err != nil {
		return v.refuse(err, form)
	}
	return nil
}

var archiveTypes = map[archive.Format]string{
	archive.HTML: "text/html; charset=utf-8", archive.EPUB: "application/epub+zip",
	archive.Markdown: "text/markdown; charset=utf-8", archive.JSON: "application/json",
}

// downloadArchive finishes the file before it sends any, so that a failure is never a short book.
func downloadArchive(v *visit, r archive.Request) error {
	file, err := os.CreateTemp("", "arbiter-download-")
	if err != nil {
		return msg.Err("archive.cannot-write", "path", os.TempDir(), "cause", err)
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }() // the answer has left by then
	var name string
	warnings, err := v.desk.Archives.With(v.ctx, func(a *archive.Archiver) (err error) {
		if name, err = a.FileName(v.ctx, r); err != nil {
			return err
		}
		return a.Write(v.ctx, r, file)
	})
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		v.log.Warn("picture not archived", "why", warning.In(v.desk.Config.Language))
	}
	v.attach(name, r.Format, file)
	return nil
}

func (v *visit) attach(name string, format archive.Format, content io.ReadSeeker) {
	v.sendAs(name, archiveTypes[format])
	v.r.Header.Del("Range") // a piece of this copy would not fit an earlier one
	http.ServeContent(v.w, v.r, "", time.Time{}, content)
}

type chronologyView struct {
	campaignHead
	List render.Chronology
}

func showChronology(v *visit) (err error) {
	var view chronologyView
	if view.campaignHead, err = campaignOf(v, "chronology"); err != nil {
		return err
	}
	if view.List, err = v.desk.Archives.Chronology(v.ctx, view.ID); err != nil {
		return err
	}
	if !v.checked("download") {
		return chronologyPage.show(v, view)
	}
	var page bytes.Buffer
	if err := view.List.WriteHTML(&page); err != nil {
		return err
	}
	v.attach("chronology.html", archive.HTML, bytes.NewReader(page.Bytes()))
	return nil
}
