package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/pathfinder/pathfinder/search"
)

// referenceTime bounds the search that a comparison runs unasked.
const referenceTime = 3 * time.Second

// A reference is the least cost known for a query.
type reference[C search.Cost] struct {
	cost     C
	isProven bool // whether no path can cost less
}

// isMetBy says whether a path of the given cost is a cheapest one. It returns nil if that is not known.
func (r reference[C]) isMetBy(cost C) *bool {
	rounding := 1e-9 * math.Abs(float64(r.cost))
	switch {
	case float64(cost) > float64(r.cost)+rounding:
		return new(false)
	case r.isProven:
		return new(true)
	}
	return nil
}

// leastCost returns the reference for the outcomes of a query, of which at least one succeeded. If none
// of their algorithms promises a cheapest path, it also runs auto without the flags that spoil its promise.
func leastCost[N comparable, C search.Cost](ctx context.Context, s *solver[N, C], outcomes []outcome[N, C]) reference[C] {
	var costs []C
	isProven := false
	for _, o := range outcomes {
		if o.succeeded() {
			costs = append(costs, o.Cost)
			isProven = isProven || s.promisesCheapest(o)
		}
	}
	if !isProven {
		ctx, cancel := context.WithTimeout(ctx, referenceTime)
		defer cancel()
		if o := s.optimal().solve(ctx, automatic(), outcomes[0].query); o.succeeded() {
			costs = append(costs, o.Cost)
			isProven = true
		}
	}
	return reference[C]{cost: slices.Min(costs), isProven: isProven}
}

// printComparison prints a table of outcomes, marking the paths that are not cheapest.
func (r *reporter[N, C]) printComparison(f findings[N, C]) {
	// The table's errors are those of stdout, which keeps them.
	table := tabwriter.NewWriter(r.stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprint(table, "algorithm\tcost\texpansions\tpeak memory\ttime\t\n")
	for _, o := range f.outcomes {
		cost := "-"
		if o.succeeded() {
			cost = formatCost(o.Cost)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%.6fs\t%s\n",
			o.algorithm.name, cost, o.Stats.Expanded, formatBytes(o.Stats.PeakMemory), o.elapsed.Seconds(), r.remark(o, f.least))
	}
	_ = table.Flush()
}

// remark returns what follows an outcome's row of the table.
func (r *reporter[N, C]) remark(o outcome[N, C], least reference[C]) string {
	switch optimal := least.isMetBy(o.Cost); {
	case o.isCycle():
		return "  negative cycle: " + r.route(o.Result)
	case !o.succeeded():
		return "  " + escape(r.failure(o))
	case optimal == nil:
		return "  perhaps not optimal"
	case !*optimal:
		return "  not optimal"
	}
	return ""
}
