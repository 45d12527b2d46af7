package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"

	"arbiter/internal/idle"
	"arbiter/render"
	"arbiter/templates"
)

type asset struct {
	kind, version string
	data          []byte
}

// assets joins the files of templates/web/static by their kind, in the order of their names.
var assets = idle.Keep(func() map[string]asset {
	return map[string]asset{
		"desk.css": bundle("*.css", "text/css", render.Stylesheet()),
		"desk.js":  bundle("*.js", "text/javascript", ""),
		"icon.svg": bundle("icon.svg", "image/svg+xml", ""),
	}
})

func bundle(pattern, kind, first string) asset {
	data := []byte(first)
	names, _ := fs.Glob(templates.FS, "web/static/"+pattern) // the pattern is sound
	for _, name := range names {
		part, _ := templates.FS.ReadFile(name) // embedded, and just listed
		data = append(data, part...)
	}
	return asset{kind: kind + "; charset=utf-8", version: fmt.Sprintf("%.6x", sha256.Sum256(data)), data: data}
}

func assetPath(name string) string { return "/static/" + name + "?v=" + assets()[name].version }

func serveAsset(w http.ResponseWriter, r *http.Request) {
	a, ok := assets()[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", a.kind)
	if r.FormValue("v") == a.version {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	}
	_, _ = w.Write(a.data) // fails only if the visitor has left
}
