// Package prose reads the narration of a post: who does what, and whether it is told as fact.
//
// The text is cut into sentences, without speech and notes out of character, and
// those into clauses. Each clause gets a mood and a subject. What a verb means is
// left to the caller, who matches a words.Lexicon against a clause's Tokens and
// asks MoodOf about each match.
package prose

import (
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// Post is a text as it has been read. Nothing changes it afterwards, so several readers may share it.
type Post struct {
	Text      string
	Sentences []Sentence
	// Self is the author's character, or stands for the author if the cast has none.
	Self *Figure
}

// Sentence is a part of a post, from byte Start to byte End.
type Sentence struct {
	Start, End int
	// Written is as the player wrote it, less any note out of character.
	Written string
	// Clauses are its narration. A sentence that is all speech has none.
	Clauses []*Clause
	// Speaker is set for a line of a script: «Кассандра: — Я с тобой».
	Speaker *Figure
}

// Clause is the words between two pauses or conjunctions.
type Clause struct {
	// Tokens have their bytes in the post, and their classes as Marks. A name is one token, however long.
	Tokens []words.Token
	// Words are the same tokens, with what has been found out about each.
	Words []*Word
	// Mood is what the sentence makes of the whole clause. MoodOf adds what the clause's own words do.
	Mood Mood
	// Verb is the position of the first verb in the past or the present, or -1.
	Verb int

	// Subject is nil if it is no person or key object.
	Subject *Figure
	// Named is the subject's own word. It is nil if the subject is carried over from before.
	Named *Word
	// Strange is the subject's word when it stands for no figure: «дождь», "the door".
	Strange *Word
	// Guessed is set when the sentence has no word for the subject.
	Guessed bool

	// Last is the latest figure mentioned, up to the end of the clause.
	Last *Figure
	// Other is the latest person who is not the author's, if mentioned in this sentence or just before.
	Other *Figure

	Russian bool
	// subordinate clauses do not hand their subject on.
	subordinate bool
	// afterTo is set for the second verb of "wants to run and hide".
	afterTo bool
}

// Read reads a post by the author, whose character is the subject wherever the words allow it.
func (v *Vocabulary) Read(cast game.Cast, author game.Author, text string) *Post {
	post := &Post{Text: text}
	r := &reader{roster: newRoster(cast, author), strangers: map[string]bool{}}
	passages := v.cut(text)
	for _, p := range passages {
		s := p.Sentence
		s.Clauses = split(r.roster.name(v.words(p)))
		setMoods(s.Clauses, p.asks)
		for _, c := range s.Clauses {
			c.learnGender()
		}
		post.Sentences = append(post.Sentences, s)
	}
	for i := range post.Sentences {
		r.follow(&post.Sentences[i], passages[i])
	}
	post.Self = r.roster.self
	return post
}

// Sentences cuts a text up as Read does, and finds no clauses.
func (v *Vocabulary) Sentences(text string) (all []Sentence) {
	for _, p := range v.cut(text) {
		all = append(all, p.Sentence)
	}
	return all
}
