package words

import (
	"slices"
	"strings"
)

// Role is a set of the jobs that a function word can do.
type Role uint16

// The roles.
const (
	Preposition Role = 1 << iota
	Article
	// Owning is "my" or «свой».
	Owning
	Pronoun
	// Join links clauses or names.
	Join
	Negation
	// Lack is "without".
	Lack
	Condition
	Particle

	AnyRole = Particle<<1 - 1
)

var functionWords = map[Role]string{
	Preposition: `в во на под подо при с со из изо за от ото по у к ко о об обо до для над перед через сквозь между про против
		около возле мимо вдоль вокруг среди после ради вместо из-за из-под
		in on at under with from to into onto for of by over behind through across against toward towards near past along around
		between after before about upon beside inside`,
	Article: `the a an`,
	Owning: `свой своя свое свои своего своей своему своим своем свою своих своими мой моя мое мои моего моей моему моим мою моих
		его ее их наш наша наши нашего нашей нашу my his her its our their own`,
	Pronoun: `я меня мне мной он него ему нему ним нем она нее ей ней они них им ими ними мы нас нам себя себе собой это этого этот эту
		тот того ту его ее их i me he him she her it they them we us myself himself herself this that`,
	Join:      `и а но или да затем потом and but or then`,
	Negation:  `не ни нет никогда not never cannot`,
	Lack:      `без безо no without`,
	Condition: `если ежели коли когда иначе if unless when whenever otherwise`,
	Particle:  `же ли бы вот уж уже еще только лишь просто тоже также just also only still`,
}

var roles = func() map[string]Role {
	roles := map[string]Role{}
	for role, list := range functionWords {
		for word := range strings.FieldsSeq(list) {
			roles[word] |= role
		}
	}
	return roles
}()

// RoleOf returns what a folded word can do, or 0 if it is no function word.
func RoleOf(word string) Role {
	if strings.HasSuffix(word, "n't") {
		return Negation
	}
	return roles[word]
}

// With lists the function words that can have one of the roles.
func With(role Role) (found []string) {
	for word, has := range roles {
		if has&role != 0 {
			found = append(found, word)
		}
	}
	slices.Sort(found)
	return found
}

// Is reports whether the token can have one of the roles.
func (t Token) Is(role Role) bool { return RoleOf(t.Text)&role != 0 }

// HasRole reports whether any of the tokens can have one of the roles.
func HasRole(tokens []Token, role Role) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Is(role) })
}
