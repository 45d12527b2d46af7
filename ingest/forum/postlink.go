package forum

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/idle"
)

// postLinks turn the link to a post into a topic's address. Where the link does not name
// its topic, that is the address of any topic, to show whether robots.txt allows topics at all.
var postLinks = []struct {
	link       func() *regexp.Regexp
	topic      string
	namesTopic bool
}{
	{idle.Regexp(`^(.*[?&](?:t|tid|id)=\d+.*)&(?:p|pid)=\d+(.*)`), "$1$2", true},
	{idle.Regexp(`^(.*topic[=,]\d+)\.msg\d+(.*)`), "$1.0$2", true},
	{idle.Regexp(`^(.*\d/)(?:post-\d+/?|\?do=findComment&comment=\d+)$`), "$1", true},
	{idle.Regexp(`^(.*/(?:viewtopic|showthread)\.php\?(?:f=\d+&)?)p=\d+.*`), "${1}t=1", false},
	{idle.Regexp(`^(.*/viewtopic\.php\?)pid=\d+.*`), "${1}id=1", false},
	{idle.Regexp(`^(.*/showthread\.php\?)pid=\d+.*`), "${1}tid=1", false},
	{idle.Regexp(`^(.*/index\.php\?)msg=\d+.*`), "${1}topic=1.0", false},
	{idle.Regexp(`^(.*[/?])(?:posts/\d+/?|goto/post\?id=\d+)$`), "${1}threads/1/", false},
}

// allowedTopic returns what to read for an address. Boards often shut robots out of the links
// to posts, as copies of their topics; such a link stands for its topic, if that is allowed.
func allowedTopic(ctx context.Context, a *member.Account, u *url.URL) (*url.URL, error) {
	for _, form := range postLinks {
		if !form.link().MatchString(u.String()) {
			continue
		}
		refusal := a.Allowed(ctx, u)
		topic, err := url.Parse(form.link().ReplaceAllString(u.String(), form.topic))
		if err != nil || !errors.Is(refusal, scrape.ErrRobots) || a.Allowed(ctx, topic) != nil {
			return u, refusal
		}
		if form.namesTopic {
			return topic, nil
		}
		return topicOfPost(ctx, a, u)
	}
	return u, nil
}

// topicOfPost follows the GM's link, only to learn which topic it is in.
func topicOfPost(ctx context.Context, a *member.Account, link *url.URL) (*url.URL, error) {
	var page *scrape.Reading
	err := a.AsMember(ctx, func() (engine, root string, err error) {
		got, err := a.Send(ctx, fetch.Request{Method: http.MethodGet, URL: link})
		if err != nil {
			return "", "", err
		}
		page, err = api.Parse(got.Body, got.SourceFor(a.Board))
		if isShutOut(err) && !page.LoggedIn {
			return page.Engine, page.BoardURL, err
		}
		return "", "", err
	})
	if err != nil {
		return nil, err
	}
	return url.Parse(page.Canonical)
}
