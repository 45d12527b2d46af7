package reply

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/idle"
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
	tooLongWords   = idle.Regexp(`(?i)слишком (длинн|много символов)|превыша|максимальн.* (символ|знак)|too long|too many characters|` +
		`exceeds|maximum .*characters|limited to [\d,]+ characters`)
	otherLimitWords = idle.Regexp(`(?i)subject|title|заголов|назван|attach|вложен|image|изображ|smil|смайл|font|шрифт`)
	lockedWords     = regexp.MustCompile(`(?i)закрыт|заблокирована|locked|closed`)
	markupWords     = idle.Regexp(`(?i)\[/?\w|шрифт|тег|изображ|ссыл|символ|font|tag|bbcode|image|url|link|character`)
	moderatedWords  = regexp.MustCompile(`(?i)модера|одобр|moderat|approv`)

	refreshTag  = css.MustCompile("meta[http-equiv=refresh] @content")
	writtenSize = idle.Regexp(`\d{1,3}(?:[ ,.\x{a0}\x{202f}]\d{3})+|\d+`)
	loginPage   = regexp.MustCompile(`(?i)[=/]login`)
)

func receiptFor(fate Fate, key, said string) Receipt {
	return Receipt{Fate: fate, Why: msg.T("forum.reply_"+key, "said", said)}
}

func ReceiptOf(got *fetch.Response, s *fetch.Session, p *profile.Profile) Receipt {
	status := "HTTP " + strconv.Itoa(got.Status)
	switch {
	case got.Status == http.StatusTooManyRequests:
		receipt := receiptFor(TooSoon, "too_soon", status)
		asked, _ := fetch.RetryAfter(got.Header)
		receipt.Wait = cmp.Or(max(asked, 0), time.Duration(discourseAnswerIn(got.Body).Extras.Wait)*time.Second, time.Minute)
		return receipt
	case got.Status == http.StatusRequestEntityTooLarge:
		return receiptFor(TooLong, "too_long", status)
	case got.Status >= http.StatusInternalServerError, got.Status == http.StatusRequestTimeout:
		return receiptFor(Unknown, "unclear", status)
	case got.Status/100 == 3 && loginPage.MatchString(got.Header.Get("Location")):
		return receiptFor(Outdated, "logged_out", "")
	case got.Status == http.StatusTemporaryRedirect, got.Status == http.StatusPermanentRedirect, got.Status == http.StatusMovedPermanently:
		return receiptFor(Refused, "refused", status)
	case got.Status/100 == 3:
		return Receipt{Fate: Accepted}
	case p.Engine == profile.Discourse:
		return discourseReceipt(got, s, status)
	}
	d, err := member.ReadFormPage(s, got, p.Engine)
	if err != nil {
		return receiptFor(Unknown, "unclear", status)
	}
	return receiptIn(d, status)
}

// receiptIn reads the page that came in answer to a reply.
func receiptIn(d *member.FormPage, status string) Receipt {
	said, again := d.Complaint(), d.FormWith(d.Reply.Field)
	switch {
	case again == nil && d.Posts.Length() > 0:
		return Receipt{Fate: Accepted}
	case again == nil && d.Frame.Holds(refreshTag) && d.From.Status == http.StatusOK:
		// Only a post that can be seen is linked to.
		if !strings.Contains(d.Frame.Value(refreshTag, nil), "#") && moderatedWords.MatchString(cmp.Or(said, d.AllText())) {
			return receiptFor(Queued, "queued", "")
		}
		return Receipt{Fate: Accepted}
	case member.HasCaptcha(again), again == nil && errors.Is(d.Refusal(), scrape.ErrChallenge):
		return Receipt{Fate: Refused, Why: msg.T("forum.captcha", "url", scrape.NameOf(d.From))}
	case !d.Has("recognise") && again == nil:
		if d.From.Status >= http.StatusBadRequest {
			return receiptFor(Refused, "refused", status)
		}
		return receiptFor(Unknown, "unclear", status)
	case again != nil && said == "":
		// phpBB shows the newer posts above the form, and says nothing.
		return receiptFor(Outdated, "new_posts", "")
	}
	receipt := RefusalIn(cmp.Or(said, status), d.Reply.Flood)
	switch {
	case receipt.Fate == Refused && d.IsGuests():
		return receiptFor(Outdated, "logged_out", "")
	case said == "":
		return receiptFor(Unknown, "unclear", status)
	}
	return receipt
}

// RefusalIn understands a forum's complaint. One that it does not goes to the GM as it is.
func RefusalIn(said string, usualFlood int) Receipt {
	switch {
	case duplicateWords.MatchString(said):
		return receiptFor(Refused, "duplicate", said)
	case tooLongWords().MatchString(said) && !otherLimitWords().MatchString(said):
		receipt := receiptFor(TooLong, "too_long", said)
		receipt.Limit = leastNumber(said, 100) // the other number is the reply's own length
		return receipt
	case member.FloodWords().MatchString(said):
		receipt := receiptFor(TooSoon, "too_soon", said)
		receipt.Wait = time.Duration(min(cmp.Or(leastNumber(said, 1), usualFlood), 3600)) * time.Second
		return receipt
	case member.StaleWords().MatchString(said):
		return receiptFor(Outdated, "outdated", said)
	case lockedWords.MatchString(said):
		return receiptFor(Refused, "locked", said)
	case markupWords().MatchString(said) && !scrape.MissingWords().MatchString(said):
		return receiptFor(Refused, "markup", said)
	}
	return receiptFor(Refused, "refused", said)
}

// leastNumber returns the least number in a text that is at least floor, or 0.
func leastNumber(text string, floor int) (least int) {
	for _, written := range writtenSize().FindAllString(text, -1) {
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

func discourseReceipt(got *fetch.Response, s *fetch.Session, status string) Receipt {
	const usualFlood = 5
	answer := discourseAnswerIn(got.Body)
	said := cmp.Or(msg.Excerpt(s.Redact(strings.Join(answer.Errors, " ")), scrape.LongestNotice), status)
	switch {
	case got.Status == http.StatusUnauthorized, got.Status == http.StatusForbidden:
		return receiptFor(Refused, "key", said)
	case got.Status >= http.StatusBadRequest:
		return RefusalIn(said, usualFlood)
	case answer.Action == "enqueued":
		return receiptFor(Queued, "queued", "")
	case answer.ID != 0:
		return Receipt{Fate: Accepted}
	}
	return receiptFor(Unknown, "unclear", status)
}
