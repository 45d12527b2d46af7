package forum

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"arbiter/internal/msg"
)

var (
	challengeWords = regexp.MustCompile(`(?i)just a moment|checking your browser|attention required|ddos.guard|not a (ro)?bot|are (you )?(a )?human|` +
		`enable javascript and cookies|captcha|проверка (вашего )?браузера|вы не робот|один момент`)
	missingWords = regexp.MustCompile(`(?i)не существует|не найден|отсутствует|неверна|устарел|does not exist|doesn't exist|not (be )?found|not find|` +
		`not locate|incorrect or outdated|missing or off limits|invalid (thread|topic|forum)`)
	forbiddenWords = regexp.MustCompile(`(?i)нет (прав|доступа|разрешения)|не имеете (прав|доступа)|доступ (запрещ|закрыт)|авториз|не вошли|` +
		`permission|not authori[sz]ed|logged.in|log ?in|sign in`)
	passwordField = mustSelector("input[type=password]")
)

// shortPage is the most text that a page with nothing but a form or a notice has.
const shortPage = 2000

// refusal says why a page has no posts. It is never nil: silence would read as "no new posts".
func (d *document) refusal() error {
	name, notice := d.from.name(), d.chrome.value(d.find["notice"], nil)
	isForeign := d.engine == customEngine || !d.chrome.has(d.find["recognise"])
	words := d.words()
	isShort := len(words) < shortPage
	switch {
	case isForeign && (isShort || d.from.Status >= http.StatusBadRequest) && !d.chrome.has(passwordField) &&
		(d.chrome.has(d.find["challenge"]) || challengeWords.MatchString(words)):
		return msg.Err("forum.challenge", "url", name)
	case d.from.Status >= http.StatusInternalServerError:
		return statusError(d.from, notice)
	case d.chrome.has(d.find["login"]), isForeign && isShort && d.chrome.has(passwordField):
		return msg.Err("forum.login_wall", "url", name)
	case missingWords.MatchString(notice):
		return d.gone()
	case forbiddenWords.MatchString(notice):
		return msg.Err("forum.login_wall", "url", name)
	case d.from.Status == http.StatusNotFound:
		return d.gone()
	case d.from.Status >= http.StatusBadRequest || notice != "":
		return statusError(d.from, notice)
	case isForeign && isShort && failureWords.MatchString(words):
		return statusError(d.from, words)
	case d.engine == customEngine && d.find["post"] != nil && d.isLaterPage():
		return msg.Err("forum.no_page", "url", name) // some boards serve an empty page past the end
	}
	return msg.Err("forum.unknown_layout", "url", name, "missing", "post")
}

var failureWords = regexp.MustCompile(`(?i)error|unavailable|maintenance|ошибка|недоступ|технические работы`)

// gone blames the page, not the topic, where a later page was asked for and the forum says only "404".
func (d *document) gone() error {
	if d.isLaterPage() && d.from.Status == http.StatusNotFound && !d.chrome.has(d.find["notice"]) {
		return msg.Err("forum.no_page", "url", d.from.name())
	}
	return msg.Err("forum.no_topic", "url", d.from.name())
}

func (d *document) isLaterPage() bool {
	asked, _ := guessPlace(d.address)
	return asked.page > 1 || asked.offset > 0
}

func (d *document) words() string {
	return wordsOf(d.tree, func(*html.Node) (string, bool) { return "", false })
}

const longestNotice = 300

// statusError explains a refusal by its status and the forum's own words, if any.
func statusError(from Source, said string) error {
	switch from.Status {
	case http.StatusUnauthorized:
		return msg.Err("forum.login_wall", "url", from.name())
	case http.StatusNotFound, http.StatusGone:
		return msg.Err("forum.no_topic", "url", from.name())
	}
	said = msg.Excerpt(said, longestNotice)
	if from.Status >= http.StatusBadRequest {
		said = strings.TrimSpace("HTTP " + strconv.Itoa(from.Status) + " " + cmp.Or(said, http.StatusText(from.Status)))
	}
	return msg.Err("forum.error_page", "url", from.name(), "said", said)
}
