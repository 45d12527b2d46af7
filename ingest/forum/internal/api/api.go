// Package api reads the engines that serve JSON: Discourse, MyBB.ru and 2ch.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// ErrOtherEngine means that an address only looked like a JSON engine's.
var ErrOtherEngine = errors.New("not this engine")

type pageReader func(context.Context, *fetch.Session, *url.URL) (*scrape.Reading, error)

// ReaderFor returns the reader of the JSON engine that the address belongs to, or nil.
func ReaderFor(s *fetch.Session, u *url.URL) pageReader {
	engine := s.Board.Engine
	if engine == "" && s.Board.Selectors["post"] != "" {
		return nil
	}
	switch {
	case engine == profile.MybbRuAPI, IsMybbRuAPI(u):
		return ReadMybbRu
	case (engine == "" || engine == profile.Discourse) && DiscoursePath().MatchString(u.Path):
		return readDiscourse
	case (engine == "" || engine == profile.Makaba) && makabaPath.MatchString(u.Path),
		(engine == profile.Makaba || strings.HasPrefix(weburl.Site(u), "2ch.")) && makabaBoard.MatchString(u.Path):
		return readMakaba
	}
	return nil
}

// Parse reads a page that is at hand, HTML or JSON. It returns a reading even with an error.
func Parse(data []byte, from scrape.Source) (*scrape.Reading, error) {
	if len(data) > scrape.MaxPageSize {
		return &scrape.Reading{}, msg.Err("forum.too_large", "url", scrape.NameOf(from))
	}
	text, charset := scrape.Decode(data, from)
	if scrape.IsJSON(text) {
		return parseJSON(text, from)
	}
	return scrape.Parse(text, charset, from)
}

// parseJSON tells the engine by the reply's keys.
func parseJSON(text []byte, from scrape.Source) (page *scrape.Reading, err error) {
	defer func() { page.Served = text }()
	var keys map[string]json.RawMessage
	if json.Unmarshal(text, &keys) != nil {
		return &scrape.Reading{}, scrape.JSONRefusal(text, from)
	}
	switch {
	case from.Status >= http.StatusBadRequest:
	case keys["post_stream"] != nil, keys["cooked"] != nil:
		return parseDiscourse(text, from)
	case keys["topic_list"] != nil:
		return parseDiscourseList(text, from)
	case keys["threads"] != nil:
		return parseMakaba(text, from)
	case keys["response"] != nil:
		return parseMybbRu(text, from)
	}
	return &scrape.Reading{}, scrape.JSONRefusal(text, from)
}

// getJSON fetches the JSON behind the page at asked. If something else comes,
// the error is ErrOtherEngine, unless the engine is certain or the page says what is wrong.
func getJSON(ctx context.Context, s *fetch.Session, address string, asked *url.URL, header http.Header) ([]byte, scrape.Source, error) {
	u, err := weburl.Parse(address)
	if err != nil {
		return nil, scrape.Source{}, err
	}
	got, err := s.Get(ctx, u, header)
	if err != nil {
		return nil, scrape.Source{}, err
	}
	from := got.SourceFor(s.Board)
	from.URL = asked.String()
	if got.MovedTo != nil && weburl.Site(got.MovedTo) != weburl.Site(asked) {
		from.URL = weburl.Origin(got.MovedTo) + asked.RequestURI()
	}
	text, charset := scrape.Decode(got.Body, from)
	if scrape.IsJSON(text) {
		if got.Status >= http.StatusBadRequest {
			return nil, from, scrape.JSONRefusal(text, from)
		}
		return text, from, nil
	}
	_, err = scrape.Parse(text, charset, from)
	isOrdinaryPage := err == nil || errors.Is(err, scrape.ErrNoTopic) ||
		errors.Is(err, scrape.ErrNoPage) || errors.Is(err, scrape.ErrUnknownLayout)
	if s.Board.Engine == "" && isOrdinaryPage {
		return nil, from, ErrOtherEngine
	}
	if err == nil {
		err = scrape.JSONRefusal(nil, from)
	}
	return nil, from, err
}

// jsonScalar is a JSON value that some versions send as a number and others as a string.
type jsonScalar string

func (l *jsonScalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(l))
	}
	if string(data) != "null" {
		*l = jsonScalar(data)
	}
	return nil
}

func (l jsonScalar) isSet() bool { return l != "" && l != "0" && l != "false" }

func (l jsonScalar) unixTime() time.Time {
	seconds, err := strconv.ParseInt(string(l), 10, 36)
	if err != nil || seconds <= 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}
