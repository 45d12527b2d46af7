package words

import "strings"

// numerals are the numbers that have a word of their own. The Russian ones have their oblique form too.
var numerals = func() map[string]int {
	all := map[string]int{}
	for n, forms := range map[int]string{
		1: "один одна одного one", 2: "два две двух two", 3: "три трех three", 4: "четыре четырех four", 5: "пять пяти five",
		6: "шесть шести six", 7: "семь семи seven", 8: "восемь восьми eight", 9: "девять девяти nine", 10: "десять десяти ten",
		11: "одиннадцать одиннадцати eleven", 12: "двенадцать двенадцати twelve", 13: "тринадцать тринадцати thirteen",
		14: "четырнадцать четырнадцати fourteen", 15: "пятнадцать пятнадцати fifteen", 16: "шестнадцать шестнадцати sixteen",
		17: "семнадцать семнадцати seventeen", 18: "восемнадцать восемнадцати eighteen", 19: "девятнадцать девятнадцати nineteen",
		20: "двадцать двадцати twenty", 30: "тридцать тридцати thirty", 40: "сорок сорока forty", 50: "пятьдесят пятидесяти fifty",
		60: "шестьдесят шестидесяти sixty", 70: "семьдесят семидесяти seventy", 80: "восемьдесят восьмидесяти eighty",
		90: "девяносто девяноста ninety", 100: "сто ста hundred",
	} {
		for form := range strings.FieldsSeq(forms) {
			all[form] = n
		}
	}
	return all
}()

// Numeral reads the number up to a hundred that the tokens open with, in words: «двадцать пять». Its length is 0 if there is none.
func Numeral(tokens []Token) (n, length int) {
	if len(tokens) == 0 || numerals[tokens[0].Text] == 0 {
		return 0, 0
	}
	n = numerals[tokens[0].Text]
	if n >= 20 && len(tokens) > 1 && tokens[1].Pause == NoPause {
		if units := numerals[tokens[1].Text]; units > 0 && units < 10 {
			return n + units, 2
		}
	}
	return n, 1
}
