package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

// shownSteps is how many steps are shown at each end of a long path.
const shownSteps = 5

// A reporter prints answers, in the notation and view of their kind.
type reporter[N comparable, C search.Cost] struct {
	*app
	notation notation[N]
	view     view[N, C]
}

func newReporter[N comparable, C search.Cost](a *app, p *problem[N, C]) *reporter[N, C] {
	return &reporter[N, C]{app: a, notation: p.notation, view: p.view}
}

func (r *reporter[N, C]) report(f findings[N, C]) {
	if r.opts.output.json {
		r.printJSONLines(f)
	} else {
		r.printText(f)
	}
	if len(f.outcomes) == 1 { // a comparison holds its own errors
		r.logShortfall(f.outcomes[0])
	}
	r.suggestAny(f.outcomes)
	if r.opts.output.stats {
		r.logStats(f.outcomes)
	}
}

func (r *reporter[N, C]) printText(f findings[N, C]) {
	switch {
	case len(f.outcomes) > 1:
		r.printComparison(f)
	case r.view.instead != nil:
		r.view.instead(f.outcomes[0])
	default:
		r.printOutcome(f.outcomes[0])
	}
	if f.count != "" {
		r.printf("Number of cheapest paths: %s\n", f.count)
	}
	for i, route := range f.alternatives {
		r.printf("Alternative %d costs %s: %s\n", i+1, formatCost(route.Cost), r.route(route))
	}
	if r.opts.network.alternatives > 0 && f.worst == found && len(f.alternatives) == 0 {
		r.printf("No good alternative was found\n")
	}
}

func (r *reporter[N, C]) printOutcome(o outcome[N, C]) {
	if statusOf(o.err) == badInput && !o.hasPath() {
		return
	}
	r.printf("Loop iterations: %d\n", o.iterations())
	r.printf("Elapsed time: %.3fs\n", o.elapsed.Seconds())
	if o.isCycle() {
		r.printf("Negative cycle of cost %s: %s\n", formatCost(o.Cost), r.route(o.Result))
		return
	}
	if statusOf(o.err) == noPath {
		r.printf("No path found%s\n", escape(r.fromTo(o.query)))
	}
	if !o.hasPath() {
		return
	}
	first := r.notation.name(o.Path[0])
	last := r.notation.name(o.Path[len(o.Path)-1])
	if o.err != nil {
		r.printf("The nearest node reached is %s\n", last)
	}
	r.printf("Cost of path from %s to %s: %s\n", first, last, formatCost(o.Cost))
	r.printf("Number of edges: %d\n", len(o.Path)-1)
	r.printf("%s\n", r.route(o.Result))
	if r.view.after != nil {
		r.view.after(o)
	}
}

// fromTo returns " from A to B", if those have names.
func (r *reporter[N, C]) fromTo(q search.Query[N, C]) string {
	if r.notation.parse == nil {
		return ""
	}
	return fmt.Sprintf(" from %s to %s", join(q.Starts, " or ", r.notation.spell), join(q.Goals, " or ", r.notation.spell))
}

// route spells a path, or the two ends of a long one.
func (r *reporter[N, C]) route(res search.Result[N, C]) string {
	last := len(res.Path) - 1
	if last <= 2*shownSteps || r.opts.output.full {
		return r.steps(res, 0, last)
	}
	return r.steps(res, 0, shownSteps) + " ... " + r.steps(res, last-shownSteps, last)
}

// steps spells the part of a path between two of its indexes.
func (r *reporter[N, C]) steps(res search.Result[N, C], first, last int) string {
	var out strings.Builder
	out.WriteString(r.notation.name(res.Path[first]))
	for i := first + 1; i <= last; i++ {
		if weight := formatCost(res.Costs[i] - res.Costs[i-1]); weight == "1" {
			out.WriteString(" -> ")
		} else {
			fmt.Fprintf(&out, " --[%s]-> ", weight)
		}
		out.WriteString(r.notation.name(res.Path[i]))
	}
	return out.String()
}

// logShortfall says why a search ended early, and what it had proved by then.
func (r *reporter[N, C]) logShortfall(o outcome[N, C]) {
	switch statusOf(o.err) {
	case stopped:
		r.logf("pathfinder: %s, after %s\n", escape(explain(o.err)), o.spent())
	case badInput:
		r.fail(o.err)
	}
	isSettled := o.succeeded() && o.Cost <= o.LowerBound
	if o.LowerBound > 0 && !isSettled && statusOf(o.err) != noPath {
		r.logf("No path costs less than %s.\n", formatCost(o.LowerBound))
	}
}

// suggestAny follows a search that ran out of time or memory, if the kind has a quicker way.
func (r *reporter[N, C]) suggestAny(outcomes []outcome[N, C]) {
	flags := r.opts.search
	wasLimited := func(o outcome[N, C]) bool { return hitLimit(o.err) }
	limitsPath := flags.depth != nil || flags.maxCost != nil // which a longer solution cannot help
	if !r.opts.kind.takes("any") || flags.anySolution || limitsPath || !slices.ContainsFunc(outcomes, wasLimited) {
		return
	}
	how := "-any"
	if len(outcomes) > 1 {
		how = "-any with auto"
	}
	r.logf("Try %s: it looks for some solution, not the shortest, and usually takes far less time and memory.\n", how)
}

func (r *reporter[N, C]) logStats(outcomes []outcome[N, C]) {
	for _, o := range outcomes {
		r.logf("%s: states expanded %d, generated %d, stored %d; peak memory %s\n",
			o.algorithm.name, o.Stats.Expanded, o.Stats.Generated, o.Stats.Stored, formatBytes(o.Stats.PeakMemory))
		r.logf("Time searching: %.6fs\n", o.elapsed.Seconds())
	}
	r.phases.report(r.console)
}
