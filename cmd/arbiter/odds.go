package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

const (
	histogramRows  = 40
	histogramWidth = 40
	// histogramTail is the chance at each end that a long histogram folds into one row.
	histogramTail = 0.0005
)

type oddsCommand struct{ diceExpression }

func (c *oddsCommand) Run(a *app) error {
	expr, err := c.parse()
	if err != nil {
		return err
	}
	odds, err := expr.Odds()
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(publicjson.Odds{
			Expression: expr.String(), Mean: odds.Totals.Mean(), Success: odds.Meets, Distribution: publicjson.Totals(odds.Totals),
		})
	}
	mean := float64(int64(math.Round(odds.Totals.Mean()*1000))) / 1000 // an integer has no −0
	a.say(msg.T("dice.summary", "expression", expr, "mean", msg.Decimal(strconv.FormatFloat(mean, 'f', -1, 64))))
	if odds.Meets != nil {
		a.say(msg.T("dice.meets", "chance", chanceText(*odds.Meets)))
	}
	return printHistogram(a, odds.Totals)
}

func printHistogram(a *app, totals dice.Dist) error {
	rows := histogramOf(totals)
	tallest := 0.0
	for _, row := range rows {
		tallest = max(tallest, row.p)
	}
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "%s\t%s\t%s\t\n", msg.T("dice.column-total").In(a.lang),
		msg.T("dice.column-chance").In(a.lang), msg.T("dice.column-at-least").In(a.lang))
	for _, row := range rows {
		label := strconv.Itoa(row.from)
		if row.to != row.from {
			label += "…" + strconv.Itoa(row.to)
		}
		bar := strings.Repeat("█", int(math.Round(row.p/tallest*histogramWidth)))
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", label, chanceText(row.p).In(a.lang),
			chanceText(totals.AtLeast(row.from)).In(a.lang), strings.TrimRight("  "+bar, " "))
	}
	return table.Flush()
}

type histogramRow struct {
	from, to int
	p        float64
}

// histogramOf gives each total a row if they fit. If not, each thin tail gets
// one, and the totals between them share rows of equal width.
func histogramOf(totals dice.Dist) []histogramRow {
	first, last := 0, len(totals)-1
	if len(totals) > histogramRows {
		for cut := totals[first].P; cut < histogramTail; cut += totals[first].P {
			first++
		}
		for cut := totals[last].P; cut < histogramTail; cut += totals[last].P {
			last--
		}
	}
	low, step := totals[first].Value, 1
	if last-first >= histogramRows {
		step = (totals[last].Value-low)/histogramRows + 1
	}
	var rows []histogramRow
	previous := 0
	for i, c := range totals {
		place := (c.Value - low) / step
		if i < first {
			place = -1
		} else if i > last {
			place = math.MaxInt
		}
		if i == 0 || place != previous {
			rows = append(rows, histogramRow{from: c.Value})
		}
		row := &rows[len(rows)-1]
		row.to, row.p, previous = c.Value, row.p+c.P, place
	}
	return rows
}

// chanceText never rounds a possible thing to 0% or an uncertain one to 100%.
func chanceText(p float64) msg.Text {
	switch {
	case p > 0 && p < 0.00005:
		return msg.Decimal("<0.01%")
	case p >= 0.99995 && p < 1-1e-11:
		return msg.Decimal(">99.99%")
	}
	return msg.Decimal(fmt.Sprintf("%.2f%%", p*100))
}
