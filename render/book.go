package render

import (
	"time"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render/internal/book"
	"arbiter/render/internal/markup"
)

type (
	// Book is an episode or a campaign, to be written as HTML, EPUB or Markdown.
	Book = book.Book
	// Episode is one episode in a book.
	Episode = book.Episode
	// Role is one character in a book's list of characters.
	Role = book.Role
	// Sheet is an actor's state, in words.
	Sheet = book.Sheet
	// Chapter is a stretch of posts.
	Chapter = book.Chapter
	// BookPost is a post as a book shows it.
	BookPost = book.BookPost
	// Picture is an image saved in a file.
	Picture = book.Picture
	// Folder is where the pictures of a Markdown book go.
	Folder = book.Folder
	// DiceSummary counts an episode's rolls. Its zero value is ready to use.
	DiceSummary = book.DiceSummary
	// Brief is as much of a ruling as a book sets beside its action.
	Brief = book.Brief
	// Mechanics knows the lines of a reply that Arbiter wrote, and not the GM.
	Mechanics = book.Mechanics
	// Chronology lists a campaign's episodes in the order of the story.
	Chronology = book.Chronology
	// ChronologyEntry is one episode of a chronology.
	ChronologyEntry = book.ChronologyEntry
	// TopicLink is one of an episode's later topics.
	TopicLink = book.TopicLink
)

// Day writes a date in words.
func Day(t time.Time, lang msg.Lang) string { return book.Day(t, lang) }

// NewBrief sums a ruling up.
func NewBrief(r game.Ruling, lang msg.Lang) Brief { return book.NewBrief(r, lang) }

// Card returns the block that stands for a tag, given the words inside it. With
// no brief it is a declaration that has no ruling of its own.
func Card(kind game.TagKind, actor string, said post.Node, b *Brief, lang msg.Lang) post.Node {
	return book.Card(kind, actor, said, b, lang)
}

// Captioned returns a block with a note of Arbiter's above it, folded if need be.
func Captioned(caption string, folded bool, body post.Node) post.Node {
	return book.Captioned(caption, folded, body)
}

// Subdued returns a reply with the working of these rulings in small print: each has its card already.
func Subdued(body post.Node, briefs []*Brief) post.Node { return book.Subdued(body, briefs) }

// ReplyNode returns Markdown that is not on a forum as the post that it would make there.
func ReplyNode(markdown string) post.Node { return markup.AsPosted(markdown, markup.Richest) }

// MechanicsIn lists Arbiter's lines in a reply's Markdown, given the narration that went into it.
func MechanicsIn(markdown string, story game.Narration) Mechanics {
	return book.MechanicsIn(markdown, story)
}

// MechanicsOf is MechanicsIn for a reply whose Markdown is not at hand.
func MechanicsOf(r game.Reply, d Dialect) Mechanics { return MechanicsIn(Markdown(r, d), r.Story) }
