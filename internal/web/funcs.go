package web

import (
	"fmt"
	"html/template"
	"strings"

	"arbiter/internal/desk/proxy"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render"
)

// templateFuncs are what every template can call. Only render's output is trusted as HTML.
func templateFuncs(lang msg.Lang) template.FuncMap {
	return template.FuncMap{
		"t":          func(key string, args ...any) string { return msg.Desk.T(key, args...).In(lang) },
		"in":         func(text msg.Text) string { return msg.Desk.Words(text).In(lang) },
		"asset":      assetPath,
		"once":       onceInput,
		"join":       strings.Join,
		"shorten":    msg.Excerpt,
		"oddsBar":    oddsBar,
		"effects":    effectTexts,
		"percent":    percent,
		"preview":    previewOf,
		"mapPicture": mapPicture,
		"byProxy":    proxy.Blamed,
		"working":    func(r game.Ruling) template.HTML { return workingOf(r, lang) },
		"post":       func(body post.Node) template.HTML { return template.HTML(linkedPictures.Post(body)) },
	}
}

// linkedPictures keeps a page from loading anything from another host.
var linkedPictures = render.HTMLOptions{Image: func(string) string { return "" }}

// percent never rounds what may happen to never, nor to always.
func percent(p float64) string {
	switch {
	case p > 1e-12 && p < 0.005:
		return "<1%"
	case p >= 0.995 && p < 1-1e-12:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", p*100)
}

// previewOf is a reply as players will see it on a forum with this engine.
func previewOf(markdown, engine string) template.HTML {
	return template.HTML(linkedPictures.Reply(markdown, render.DialectOf(engine)))
}

// workingOf is a ruling as a reply words it, less the odds, which have a bar.
func workingOf(r game.Ruling, lang msg.Lang) template.HTML {
	r.Odds = nil
	return template.HTML(linkedPictures.Markdown(render.Ruling(r, lang)))
}
