package web

import (
	"cmp"
	"strings"
)

// helpByPage gives each file of templates/web/pages the section of the manual that is about it.
// An anchor is the English page's, and finds the same section of the Russian one.
var helpByPage = map[string]string{
	"setup":   "guide/start#the-first-run",
	"signin":  "guide/computer#a-forgotten-password",
	"start":   "guide/start#adding-a-topic",
	"welcome": "guide/start#before-the-first-round",
	"section": "guide/start#a-whole-section",
	"failure": "guide/taking-back",
	"help":    helpContents,

	"queue":         "guide/queue",
	"review":        "guide/round",
	"decided":       "guide/posting",
	"episode-words": "guide/narration#earlier-texts",

	"campaigns":         "guide/campaigns",
	"campaign":          "guide/campaigns",
	"campaign-settings": "guide/campaigns#a-campaigns-settings",
	"campaign-aliases":  "guide/rules#your-tables-words",
	"campaign-cast":     "guide/sheets",
	"sheet":             "guide/sheets#filling-in-a-sheet",
	"campaign-rules":    "guide/rules",
	"rules-list":        "guide/rules#changing-a-rule",
	"rules-form":        "guide/rules#changing-a-rule",
	"rules-versions":    "guide/rules#earlier-versions",
	"new-game":          "guide/rules#a-game-of-your-own",
	"new-game-made":     "guide/rules#a-game-of-your-own",
	"campaign-people":   "guide/players",
	"character":         "guide/players#a-characters-page",
	"campaign-kit":      "guide/for-players#the-kit",
	"campaign-players":  "guide/for-players#pages-for-players",
	"campaign-archive":  "guide/archives",
	"chronology":        "guide/archives#the-chronology",
	"search":            "guide/archives#search",
	"bin":               "guide/taking-back#the-bin",

	"episode":          "guide/campaigns#an-episode",
	"episode-topics":   "guide/topics",
	"episode-scene":    "guide/campaigns#the-scene",
	"episode-settings": "guide/campaigns#an-episodes-settings",
	"episode-close":    "guide/campaigns#ending-an-episode",
	"episode-cast":     "guide/sheets#wounds-and-finds",
	"episode-rounds":   "guide/taking-back#an-earlier-round",
	"episode-battle":   "guide/battles",
	"episode-map":      "guide/battles#drawing-the-map",
	"episode-conduct":  "guide/conduct",
	"episode-archive":  "guide/archives",

	"settings": "guide/forums",
	"board":    "guide/forums#a-forums-settings",
	"reading":  "guide/forums#if-posts-are-misread",
	"logins":   "guide/gms",

	"phone":           "guide/phone",
	"phone-closed":    "guide/phone",
	"backups":         "guide/computer#make-a-backup",
	"lost":            "guide/computer#if-the-database-is-damaged",
	"restore":         "guide/computer#go-back-to-a-backup",
	"forgot":          "guide/computer#a-forgotten-password",
	"forgot-password": "guide/computer#a-forgotten-password",

	"play-builder": "tags",
	"play-post":    "tags",
	"play-rules":   "tags",
	"play-sheets":  "guide/for-players#pages-for-players",
	"play-dice":    "guide/dice#checking-a-roll",
}

// helpByErrand comes before the page's own help, where the first word of the address says better what the GM is doing.
var helpByErrand = map[[2]string]string{
	{"settings", "proxy"}: "guide/computer#reach-a-forum-through-a-proxy",
	{"failure", "forgot"}: "guide/computer#a-forgotten-password",
	{"restore", "setup"}:  "guide/computer#move-to-another-computer",
}

// helpLink returns the address of the help for the named page, which is shown at path.
func helpLink(page, path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return help.Root + cmp.Or(helpByErrand[[2]string{page, first}], helpByPage[page])
}
