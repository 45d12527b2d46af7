package scrape

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

var (
	challengeWords = idle.Regexp(`(?i)just a moment|checking your browser|attention required|ddos.guard|not a (ro)?bot|are (you )?(a )?human|` +
		`enable javascript and cookies|captcha|проверка (вашего )?браузера|вы не робот|один момент`)
	MissingWords = idle.Regexp(`(?i)не существует|не найден|отсутствует|неверна|устарел|does not exist|doesn't exist|not (be )?found|not find|` +
		`not locate|incorrect or outdated|missing or off limits|invalid (thread|topic|forum)`)
	forbiddenWords = idle.Regexp(`(?i)нет (прав|доступа|разрешения)|не имеете (прав|доступа)|доступ (запрещ|закрыт)|авториз|не вошли|` +
		`permission|not authori[sz]ed|logged.in|log ?in|sign in`)
	passwordField = css.MustCompile("input[type=password]")
)

// shortPage is the most text that a page with nothing but a form or a notice has.
const shortPage = 2000

// WhyRefused explains an answer whose status is a failure.
func WhyRefused(data []byte, from Source) error {
	text, _ := Decode(data, from)
	if IsJSON(text) {
		return JSONRefusal(text, from)
	}
	d, err := NewDocument(text, from)
	if err != nil {
		return err
	}
	return d.Refusal()
}

// Refusal says why a page has no posts. It is never nil: silence would read as "no new posts".
func (d *Document) Refusal() error {
	name, notice := NameOf(d.From), d.Value("notice")
	isForeign := d.Engine == profile.Custom || !d.Has("recognise")
	words := d.AllText()
	isShort := len(words) < shortPage
	mayBeChallenge := isForeign && (isShort || d.From.Status >= http.StatusBadRequest) && !d.Frame.Holds(passwordField)
	switch {
	case mayBeChallenge && (d.Has("challenge") || challengeWords().MatchString(words)):
		return msg.Err("forum.challenge", "url", name)
	case d.From.Status >= http.StatusInternalServerError:
		return StatusError(d.From, notice)
	case d.From.Status < http.StatusBadRequest && !isForeign && d.isFrontPage() && notice == "":
		return d.frontPage() // some have a login form on it for everybody
	case d.Has("login"), isForeign && isShort && d.Frame.Holds(passwordField):
		return msg.Err("forum.login_wall", "url", name)
	case MissingWords().MatchString(notice):
		return d.notFound()
	case forbiddenWords().MatchString(notice):
		return msg.Err("forum.login_wall", "url", name)
	case d.From.Status == http.StatusNotFound:
		return d.notFound()
	case d.From.Status >= http.StatusBadRequest || notice != "":
		return StatusError(d.From, notice)
	case isForeign && isShort && failureWords.MatchString(words):
		return StatusError(d.From, words)
	case (d.Engine == profile.Custom && d.Find["post"] != nil || !isForeign && isShort) && d.isLaterPage():
		return msg.Err("forum.no_page", "url", name) // some boards serve an empty page past the end
	case d.isFrontPage():
		return d.frontPage()
	}
	return msg.Err("forum.unknown_layout", "url", name, "missing", "post")
}

var indexFile = regexp.MustCompile(`/index\.\w+$`)

// isFrontPage goes by the address alone: the board's root, or its index, with no query.
func (d *Document) isFrontPage() bool {
	if d.Address == nil || d.Address.RawQuery != "" {
		return false
	}
	folder := strings.TrimSuffix(indexFile.ReplaceAllString(d.Address.EscapedPath(), ""), "/")
	isIndex := d.Engine != profile.Custom && indexFile.MatchString(d.Address.Path)
	return folder == "" || isIndex || d.firstLink("home") != nil && weburl.Origin(d.Address)+folder+"/" == d.Root()
}

// frontPage is a kind of ErrUnknownLayout.
func (d *Document) frontPage() error {
	return msg.Err("forum.front_page", "url", NameOf(d.From), "cause", ErrUnknownLayout)
}

var failureWords = regexp.MustCompile(`(?i)error|unavailable|maintenance|ошибка|недоступ|технические работы`)

// notFound blames the page, not the topic, where a later page was asked for and the forum says only "404".
func (d *Document) notFound() error {
	if d.isLaterPage() && d.From.Status == http.StatusNotFound && !d.Has("notice") {
		return msg.Err("forum.no_page", "url", NameOf(d.From))
	}
	return msg.Err("forum.no_topic", "url", NameOf(d.From))
}

func (d *Document) isLaterPage() bool {
	asked, _ := guessLocation(d.Address)
	return asked.Page > 1 || asked.Offset > 0
}

func (d *Document) AllText() string {
	return css.Line(d.Tree.Get(0))
}

const LongestNotice = 300

// StatusError explains a refusal by its status and the forum's own words, if any.
func StatusError(from Source, said string) error {
	switch from.Status {
	case http.StatusUnauthorized:
		return msg.Err("forum.login_wall", "url", NameOf(from))
	case http.StatusNotFound, http.StatusGone:
		return msg.Err("forum.no_topic", "url", NameOf(from))
	}
	said = msg.Excerpt(said, LongestNotice)
	if from.Status >= http.StatusBadRequest {
		said = strings.TrimSpace("HTTP " + strconv.Itoa(from.Status) + " " + cmp.Or(said, http.StatusText(from.Status)))
	}
	return msg.Err("forum.error_page", "url", NameOf(from), "said", said)
}

// JSONRefusal explains a reply that holds no posts.
func JSONRefusal(text []byte, from Source) error {
	var reply struct {
		Errors []string `json:"errors"`
		Type   string   `json:"error_type"`
		Error  struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	_ = json.Unmarshal(text, &reply) // whatever fits is worth showing
	said := strings.Join(reply.Errors, " ") + reply.Error.Message
	switch {
	case reply.Type == "not_logged_in", reply.Type == "invalid_access", forbiddenWords().MatchString(said):
		return msg.Err("forum.login_wall", "url", NameOf(from))
	case MissingWords().MatchString(said):
		return msg.Err("forum.no_topic", "url", NameOf(from))
	case said != "" || from.Status >= http.StatusBadRequest:
		return StatusError(from, said)
	}
	return msg.Err("forum.unknown_layout", "url", NameOf(from), "missing", "post")
}

func IsJSON(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }
