package dates

import (
	"strings"
	"time"
)

var monthNames = []string{
	"январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
	"января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
	"січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
	"january february march april may june july august september october november december",
	"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
	"januar februar märz april mai juni juli august september oktober november dezember",
	"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
}

// months has each name cut to any length from three letters. One that could be two months, like "jui", is 0.
var months = func() map[string]time.Month {
	all := map[string]time.Month{}
	for _, year := range monthNames {
		for i, name := range strings.Fields(year) {
			for letters := []rune(name); len(letters) >= 3; letters = letters[:len(letters)-1] {
				month := time.Month(i + 1)
				if other, taken := all[string(letters)]; taken && other != month {
					month = 0
				}
				all[string(letters)] = month
			}
		}
	}
	return all
}()
