package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// compare prints a table of outcomes, marking the paths that are not cheapest.
func (p *problem[N, C]) compare(ctx context.Context, outcomes []outcome[N, C]) {
	least, sure := p.leastCost(ctx, outcomes)
	table := tabwriter.NewWriter(p.stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(cells ...string) { _, _ = io.WriteString(table, strings.Join(cells, "\t")+"\n") }
	row("algorithm", "cost", "expansions", "peak memory", "time", "")
	for _, o := range outcomes {
		line, cost, note := p.jsonLine(o), formatCost(o.Cost), ""
		switch line.Algorithm = o.algorithm; {
		case o.err != nil:
			cost, note = "-", "  "+escape(line.Error)
		case float64(o.Cost) > float64(least)*(1+1e-9):
			line.Optimal, note = new(false), "  not optimal"
		case sure:
			line.Optimal = new(true)
		default:
			note = "  perhaps not optimal"
		}
		if row(o.algorithm, cost, fmt.Sprint(o.Stats.Expanded), formatBytes(o.Stats.PeakMemory), fmt.Sprintf("%.6fs", o.elapsed.Seconds()), note); p.json {
			p.printJSON(line)
		}
	}
	if !p.json {
		_ = table.Flush() // stdout keeps the error
	}
}

// referenceTime bounds the search that nobody asked for.
const referenceTime = 3 * time.Second

// leastCost returns the least cost known, and whether it is sure to be the least there is. If none of
// the algorithms promises that, it also runs auto without the flags that spoil its promise.
func (p *problem[N, C]) leastCost(ctx context.Context, outcomes []outcome[N, C]) (least C, sure bool) {
	var costs []C
	for _, o := range outcomes {
		if o.err == nil {
			costs, sure = append(costs, o.Cost), sure || p.promisesCheapest(o.algorithm)
		}
	}
	if len(costs) == 0 {
		return 0, false
	}
	if !sure {
		flags, q := p.options, outcomes[0].query
		p.heuristic, p.weight, p.anySolution, p.trace, p.picture = "", 0, false, false, ""
		ctx, cancel := context.WithTimeout(ctx, referenceTime)
		defer cancel()
		if o := p.solve(ctx, "auto", q); o.err == nil {
			costs, sure = append(costs, o.Cost), true
		}
		p.options = flags
	}
	return slices.Min(costs), sure
}
