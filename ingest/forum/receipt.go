package forum

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"arbiter/internal/msg"
)

// Fate is what a forum's answer says of a reply.
type Fate int

// Fates. Only finding the reply in the topic proves that it is there.
const (
	// Unknown means that it may or may not have been stored.
	Unknown Fate = iota
	Accepted
	// Queued means that it waits for a moderator.
	Queued
	// NotSent means that it never reached the forum.
	NotSent
	// Outdated means that a fresh form may do: the token or the login lapsed, or others have posted.
	Outdated
	TooSoon
	TooLong
	// Refused needs a person.
	Refused
)

// Receipt is a forum's answer to a reply.
type Receipt struct {
	Fate Fate
	// Why gives the cause and the remedy, unless the reply was accepted.
	Why msg.Text
	// Wait is how long the forum wants between posts, with TooSoon.
	Wait time.Duration
	// Limit is the longest post that it takes, with TooLong, if it says.
	Limit int
}

var (
	duplicateWords = regexp.MustCompile(`(?i)уже отправ|already (posted|submitted)|too similar|слишком похож`)
	tooLongWords   = regexp.MustCompile(`(?i)слишком (длинн|много символов)|превыша|максимальн.* (символ|знак)|too long|too many characters|` +
		`exceeds|maximum .*characters|limited to [\d,]+ characters`)
	otherLimitWords = regexp.MustCompile(`(?i)subject|title|заголов|назван|attach|вложен|image|изображ|smil|смайл|font|шрифт`)
	floodWords      = regexp.MustCompile(`(?i)слишком (быстро|часто)|сразу после|\d\s+секунд|too (quickly|fast)|so soon|\d (more )?second|flood|флуд`)
	staleWords      = regexp.MustCompile(`(?i)ошибка отправки формы|код[аы]? авторизации|сесси|токен|нов(ый|ых|ые) ответ|` +
		`form was invalid|authori[sz]ation code|session|token|new repl(y|ies)`)
	lockedWords    = regexp.MustCompile(`(?i)закрыт|заблокирована|locked|closed`)
	markupWords    = regexp.MustCompile(`(?i)\[/?\w|шрифт|тег|изображ|ссыл|символ|font|tag|bbcode|image|url|link|character`)
	moderatedWords = regexp.MustCompile(`(?i)модера|одобр|moderat|approv`)

	refreshTag  = mustSelector("meta[http-equiv=refresh] @content")
	writtenSize = regexp.MustCompile(`\d{1,3}(?:[ ,.\x{a0}\x{202f}]\d{3})+|\d+`)
	loginPage   = regexp.MustCompile(`(?i)[=/]login`)
)

func because(fate Fate, key, said string) Receipt {
	return Receipt{Fate: fate, Why: msg.T("forum.reply_"+key, "said", said)}
}

func receiptOf(got *response, s *session, p *profile) Receipt {
	status := "HTTP " + strconv.Itoa(got.status)
	switch {
	case got.status == http.StatusTooManyRequests:
		receipt := because(TooSoon, "too_soon", status)
		asked, _ := retryAfter(got.header)
		receipt.Wait = cmp.Or(max(asked, 0), time.Duration(discourseAnswerIn(got.body).Extras.Wait)*time.Second, time.Minute)
		return receipt
	case got.status == http.StatusRequestEntityTooLarge:
		return because(TooLong, "too_long", status)
	case got.status >= http.StatusInternalServerError, got.status == http.StatusRequestTimeout:
		return because(Unknown, "unclear", status)
	case got.status/100 == 3 && loginPage.MatchString(got.header.Get("Location")):
		return because(Outdated, "logged_out", "")
	case got.status == http.StatusTemporaryRedirect, got.status == http.StatusPermanentRedirect, got.status == http.StatusMovedPermanently:
		return because(Refused, "refused", status)
	case got.status/100 == 3:
		return Receipt{Fate: Accepted}
	case p.engine == discourseEngine:
		return discourseReceipt(got, s, status)
	}
	d, err := got.document(s, p.engine)
	if err != nil {
		return because(Unknown, "unclear", status)
	}
	return d.receipt(s, status)
}

func (d *document) receipt(s *session, status string) Receipt {
	said, again := d.complaint(s), d.formWith(d.Reply.Field)
	switch {
	case again == nil && len(d.posts) > 0:
		return Receipt{Fate: Accepted}
	case again == nil && d.chrome.has(refreshTag) && d.from.Status == http.StatusOK:
		// Only a post that can be seen is linked to.
		if !strings.Contains(d.chrome.value(refreshTag, nil), "#") && moderatedWords.MatchString(cmp.Or(said, d.words())) {
			return because(Queued, "queued", "")
		}
		return Receipt{Fate: Accepted}
	case isGuarded(again), again == nil && errors.Is(d.refusal(), ErrChallenge):
		return Receipt{Fate: Refused, Why: msg.T("forum.captcha", "url", d.from.name())}
	case !d.chrome.has(d.find["recognise"]) && again == nil:
		if d.from.Status >= http.StatusBadRequest {
			return because(Refused, "refused", status)
		}
		return because(Unknown, "unclear", status)
	case again != nil && said == "":
		// phpBB shows the newer posts above the form, and says nothing.
		return because(Outdated, "new_posts", "")
	}
	receipt := refusalIn(cmp.Or(said, status), d.Reply.Flood)
	switch {
	case receipt.Fate == Refused && d.isGuests():
		return because(Outdated, "logged_out", "")
	case said == "":
		return because(Unknown, "unclear", status)
	}
	return receipt
}

// refusalIn understands a forum's complaint. One that it does not goes to the GM as it is.
func refusalIn(said string, usualFlood int) Receipt {
	switch {
	case duplicateWords.MatchString(said):
		return because(Refused, "duplicate", said)
	case tooLongWords.MatchString(said) && !otherLimitWords.MatchString(said):
		receipt := because(TooLong, "too_long", said)
		receipt.Limit = leastNumber(said, 100) // the other number is the reply's own length
		return receipt
	case floodWords.MatchString(said):
		receipt := because(TooSoon, "too_soon", said)
		receipt.Wait = time.Duration(min(cmp.Or(leastNumber(said, 1), usualFlood), 3600)) * time.Second
		return receipt
	case staleWords.MatchString(said):
		return because(Outdated, "outdated", said)
	case lockedWords.MatchString(said):
		return because(Refused, "locked", said)
	case markupWords.MatchString(said) && !missingWords.MatchString(said):
		return because(Refused, "markup", said)
	}
	return because(Refused, "refused", said)
}

// leastNumber returns the least number in a text that is at least floor, or 0.
func leastNumber(text string, floor int) (least int) {
	for _, written := range writtenSize.FindAllString(text, -1) {
		n, err := strconv.Atoi(strings.Join(strings.FieldsFunc(written, func(r rune) bool { return r < '0' || r > '9' }), ""))
		if err == nil && n >= floor && (least == 0 || n < least) {
			least = n
		}
	}
	return least
}

type discourseAnswer struct {
	ID     int      `json:"id"`
	Action string   `json:"action"`
	Errors []string `json:"errors"`
	Extras struct {
		Wait uint16 `json:"wait_seconds"`
	} `json:"extras"`
}

func discourseAnswerIn(body []byte) (answer discourseAnswer) {
	_ = json.Unmarshal(body, &answer) // whatever fits is of use
	return answer
}

func discourseReceipt(got *response, s *session, status string) Receipt {
	const usualFlood = 5
	answer := discourseAnswerIn(got.body)
	said := cmp.Or(msg.Excerpt(s.redact(strings.Join(answer.Errors, " ")), longestNotice), status)
	switch {
	case got.status == http.StatusUnauthorized, got.status == http.StatusForbidden:
		return because(Refused, "key", said)
	case got.status >= http.StatusBadRequest:
		return refusalIn(said, usualFlood)
	case answer.Action == "enqueued":
		return because(Queued, "queued", "")
	case answer.ID != 0:
		return Receipt{Fate: Accepted}
	}
	return because(Unknown, "unclear", status)
}
