package forum

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// errOtherEngine means that an address only looked like a JSON engine's.
var errOtherEngine = errors.New("not this engine")

type pageReader func(context.Context, *session, *url.URL) (*Page, error)

// jsonReader returns the reader of the JSON engine that the address belongs to, or nil.
func (c *Client) jsonReader(s *session, u *url.URL) pageReader {
	engine := s.board.Engine
	if engine == "" && s.board.Selectors["post"] != "" {
		return nil
	}
	switch {
	case engine == mybbRuAPI, strings.HasSuffix(u.Path, "/api.php"):
		return c.readMybbRu
	case (engine == "" || engine == discourseEngine) && discoursePath.MatchString(u.Path):
		return c.readDiscourse
	case (engine == "" || engine == makabaEngine) && makabaPath.MatchString(u.Path),
		(engine == makabaEngine || strings.HasPrefix(site(u), "2ch.")) && makabaBoard.MatchString(u.Path):
		return c.readMakaba
	}
	return nil
}

func isJSON(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

// parseJSON tells the engine by the reply's keys.
func parseJSON(text []byte, from Source) (page *Page, err error) {
	defer func() { page.served = text }()
	var keys map[string]json.RawMessage
	if json.Unmarshal(text, &keys) != nil {
		return &Page{}, jsonRefusal(text, from)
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
	return &Page{}, jsonRefusal(text, from)
}

// jsonRefusal explains a reply that holds no posts.
func jsonRefusal(text []byte, from Source) error {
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
	case reply.Type == "not_logged_in", reply.Type == "invalid_access", forbiddenWords.MatchString(said):
		return msg.Err("forum.login_wall", "url", from.name())
	case missingWords.MatchString(said):
		return msg.Err("forum.no_topic", "url", from.name())
	case said != "" || from.Status >= http.StatusBadRequest:
		return statusError(from, said)
	}
	return msg.Err("forum.unknown_layout", "url", from.name(), "missing", "post")
}

// getJSON fetches the JSON behind the page at asked. If something else comes,
// the error is errOtherEngine, unless the engine is certain or the page says what is wrong.
func (c *Client) getJSON(ctx context.Context, s *session, address string, asked *url.URL, header http.Header) ([]byte, Source, error) {
	u, err := parseAddress(address)
	if err != nil {
		return nil, Source{}, err
	}
	got, err := c.get(ctx, s, u, header)
	if err != nil {
		return nil, Source{}, err
	}
	from := got.source(s.board)
	from.URL = asked.String()
	text, _ := decode(got.body, from)
	if isJSON(text) {
		if got.status >= http.StatusBadRequest {
			return nil, from, jsonRefusal(text, from)
		}
		return text, from, nil
	}
	_, err = parse(got.body, from)
	if s.board.Engine == "" && (err == nil || errors.Is(err, ErrNoTopic) || errors.Is(err, ErrNoPage) || errors.Is(err, ErrUnknownLayout)) {
		return nil, from, errOtherEngine
	}
	if err == nil {
		err = jsonRefusal(nil, from)
	}
	return nil, from, err
}

// loose is a JSON value that some versions send as a number and others as a string.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(l))
	}
	if string(data) != "null" {
		*l = loose(data)
	}
	return nil
}

func (l loose) isSet() bool { return l != "" && l != "0" && l != "false" }

func (l loose) unixTime() time.Time {
	seconds, err := strconv.ParseInt(string(l), 10, 36)
	if err != nil || seconds <= 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

// fragmentReader returns what reads the HTML of single posts, as a JSON engine sends them.
func fragmentReader(engine string, from Source) (func(string) (post.Node, bool), error) {
	p, err := profiles()[engine].with(from.Board.Selectors)
	if err != nil {
		return nil, err
	}
	d := &document{profile: p, from: from, base: from.address()}
	return func(fragment string) (post.Node, bool) {
		tree, err := parseHTML(joinSurrogates([]byte("<body>" + fragment)))
		if err != nil {
			return post.Node{Kind: post.Root}, true
		}
		return d.readBody(tree)
	}, nil
}

// address is where the page came from, or for a saved one the root of a nameless site.
func (s Source) address() *url.URL {
	if u, err := parseAddress(s.URL); err == nil {
		return u
	}
	return &url.URL{Path: "/"}
}

// plainWords returns the text of a title or a name that may hold markup.
func plainWords(fragment string) string {
	tree, err := html.Parse(strings.NewReader(fragment))
	if err != nil {
		return fragment
	}
	return match{node: tree}.value(nil)
}
