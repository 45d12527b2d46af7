package forum

import (
	"arbiter/ingest/forum/internal/doctor"
	"arbiter/ingest/forum/internal/reply"
	"arbiter/ingest/forum/internal/scrape"
)

// What is read.
type (
	// Board is what the GM has set for one forum. Every field is optional but URL.
	Board = scrape.Board
	// Source says where a page came from. The zero value suits a saved file.
	Source = scrape.Source
	// Page is one page of a topic, or of a section's list of topics.
	Page = scrape.Page
	// Topic is a row of a section's list.
	Topic = scrape.Topic
)

const (
	// MaxPageSize is the limit on a page, in bytes.
	MaxPageSize = scrape.MaxPageSize
	// NameID, followed by the name, is the AuthorID of a member whose real id the board does not show.
	NameID = scrape.NameID
)

// What comes of trying a page.
type (
	// Exam is what was found on a page, what was missed and what to set.
	Exam = doctor.Exam
	// Finding is one line of an Exam.
	Finding = doctor.Finding
	// Level is how much a Finding matters.
	Level = doctor.Level
)

// Levels.
const (
	Fine    = doctor.Fine
	Warning = doctor.Warning
	Failure = doctor.Failure
)

// What is posted.
type (
	// Destination is a topic to reply in, as its Page describes it.
	Destination = reply.Destination
	// Reply is a filled-in form that has not been sent.
	Reply = reply.Reply
	// Receipt is a forum's answer to a reply.
	Receipt = reply.Receipt
	// Fate is what that answer says of the reply.
	Fate = reply.Fate
)

// Fates. Only finding the reply in the topic proves that it is there.
const (
	Unknown  = reply.Unknown  // it may or may not have been stored
	Accepted = reply.Accepted // the forum took it
	Queued   = reply.Queued   // it waits for a moderator
	NotSent  = reply.NotSent  // it never reached the forum
	Outdated = reply.Outdated // a fresh form may do
	TooSoon  = reply.TooSoon  // the forum wants a pause between posts
	TooLong  = reply.TooLong  // it has to be split
	Refused  = reply.Refused  // it needs a person
)
