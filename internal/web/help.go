package web

import (
	"errors"
	"io/fs"
	"path"

	"arbiter/docs"
	"arbiter/internal/manual"
)

// helpContents is the page of the manual that lists the others.
const helpContents = "guide/README"

var (
	help     = manual.Manual{Files: docs.FS, Root: "/help/"}
	helpPage = newPage[helpView]("help", inHelp)
	// helpFiles are the kinds of file that the manual's pages show or link to.
	helpFiles = map[string]string{".png": "image/png", ".toml": "text/plain; charset=utf-8", ".service": "text/plain; charset=utf-8"}
)

type helpView struct {
	manual.Page
	IsContents bool
	// Untranslated is set if the page is not in the reader's language.
	Untranslated bool
}

// helpRoutes adds the pages of the manual. They hold nothing of any game, and a GM who cannot sign in needs them too.
func (rt *router) helpRoutes() {
	rt.public("GET /help", showHelp)
	rt.public("GET /help/{name...}", showHelp)
}

func showHelp(v *visit) error {
	name := v.r.PathValue("name")
	if name == "" {
		name = helpContents
	}
	if kind, isFile := helpFiles[path.Ext(name)]; isFile {
		return sendHelpFile(v, name, kind)
	}
	page, err := help.Page(name, v.lang)
	if errors.Is(err, fs.ErrNotExist) {
		return noPage()
	} else if err != nil {
		return err
	}
	return helpPage.show(v, helpView{Page: page, IsContents: name == helpContents, Untranslated: page.Lang != v.lang})
}

func sendHelpFile(v *visit, name, kind string) error {
	data, err := docs.FS.ReadFile(name)
	if err != nil {
		return noPage()
	}
	v.w.Header().Set("Content-Type", kind)
	_, _ = v.w.Write(data) // fails only if the visitor has left
	return nil
}
