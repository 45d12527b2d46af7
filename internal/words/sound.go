package words

import "strings"

// consonants spells both alphabets by the sounds that a borrowed name keeps.
var consonants = strings.NewReplacer(strings.Split("ch,h,kh,h,ph,f,th,t,ck,k,c,k,q,k,x,ks,w,v,z,s,"+
	"б,b,в,v,г,g,д,d,ж,j,з,s,к,k,л,l,м,m,н,n,п,p,р,r,с,s,т,t,ф,f,х,h,ц,k,ч,h,ш,sh,щ,sh", ",")...)

// SoundsLike reports whether a folded word is a name in the other alphabet: "cultist" for «Культист».
func SoundsLike(name, word string) bool {
	const fewest = 3
	skeleton := func(s string) string {
		return strings.Map(func(r rune) rune {
			if !isLatin(r) || strings.ContainsRune("aeiouy", r) {
				return -1
			}
			return r
		}, consonants.Replace(s))
	}
	if IsRussian(name) == IsRussian(word) {
		return false
	}
	own, heard := skeleton(Fold(name)), skeleton(word)
	return len(own) >= fewest && (heard == own || len(own) > fewest && strings.HasPrefix(heard, own))
}
