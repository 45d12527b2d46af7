package publicjson

import (
	"arbiter/internal/desk/publish"
	"arbiter/internal/msg"
)

type Publishing struct {
	ID       string `json:"id"`
	Episode  string `json:"episode"`
	State    string `json:"state"`
	Message  string `json:"message"`
	ReplyURL string `json:"reply_url"`
	Parts    []Part `json:"parts"`
}

type Part struct {
	Text string `json:"text"`
	Post string `json:"post"`
}

func NewPublishing(s publish.Progress, lang msg.Lang) Publishing {
	out := Publishing{ID: ID(s.Draft), Episode: ID(s.Episode), State: string(s.State), Message: s.Text.In(lang), ReplyURL: s.ReplyURL}
	for _, part := range s.Parts {
		out.Parts = append(out.Parts, Part{part.Text, part.Post})
	}
	return out
}
