package game

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A declaration for several actors, or at several targets, gets a ruling for each. Its
// source is the declaration's, this sign, and a code for who acts on whom.
const memberSign = "_"

// MemberSource returns the source of one of a declaration's several rulings. It does
// not depend on who else is in the group, so nobody's dice change when the group does.
func MemberSource(source, actorID, targetID string) string {
	return source + memberSign + MemberCode(actorID, targetID)
}

// MemberCode names who acts on whom, in letters that a die's label may hold.
func MemberCode(actorID, targetID string) string {
	code := sha256.Sum256([]byte(actorID + "\x00" + targetID))
	return hex.EncodeToString(code[:3])
}

// DeclarationOf returns the source of the declaration that a ruling or a problem answers.
func DeclarationOf(source string) string {
	declared, _, _ := strings.Cut(source, memberSign)
	return declared
}
