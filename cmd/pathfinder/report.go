package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// shownSteps is how many steps are shown at each end of a long path.
const shownSteps = 5

// A jsonLine is the answer to one query under -json.
type jsonLine struct {
	Algorithm string      `json:"algorithm,omitzero"` // in a comparison
	Found     bool        `json:"found"`
	Error     string      `json:"error,omitzero"`
	Cost      json.Number `json:"cost,omitzero"`
	Optimal   *bool       `json:"optimal,omitzero"` // in a comparison
	Path      []string    `json:"path,omitzero"`
	Moves     [][4]int    `json:"moves,omitzero"`
	Expanded  int         `json:"expanded"`
	Generated int         `json:"generated"`
	Seconds   float64     `json:"seconds"`
}

func (a *app) printJSON(line jsonLine) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(line); err != nil {
		a.fail(err)
		return
	}
	a.printf("%s\n", escape(strings.TrimSpace(out.String())))
}

func (p *problem[N, C]) jsonLine(o outcome[N, C]) jsonLine {
	line := jsonLine{Found: o.err == nil, Expanded: o.Stats.Expanded, Generated: o.Stats.Generated, Seconds: o.elapsed.Seconds()}
	if errors.Is(o.err, search.ErrNoPath) {
		line.Error = "no path" + p.ends(o, p.spell)
	} else if o.err != nil {
		line.Error = explain(o.err)
	}
	if o.Path == nil {
		return line
	}
	if line.Cost = json.Number(strconv.FormatFloat(float64(o.Cost), 'f', -1, 64)); p.encode != nil {
		p.encode(&line, o.Path)
		return line
	}
	for _, n := range o.Path {
		line.Path = append(line.Path, p.spell(n))
	}
	return line
}

// ends returns " from A to B", if those have names.
func (p *problem[N, C]) ends(o outcome[N, C], name func(N) string) string {
	if p.parse == nil {
		return ""
	}
	return fmt.Sprintf(" from %s to %s", name(o.query.Starts[0]), name(o.query.Goals[0]))
}

func (p *problem[N, C]) report(o outcome[N, C]) {
	switch {
	case p.json:
		p.printJSON(p.jsonLine(o))
	case p.print != nil:
		p.print(o)
	default:
		p.printText(o)
	}
	switch statusOf(o.err) {
	case stopped:
		p.logf("pathfinder: %s, after %d expansions in %.3fs\n", escape(explain(o.err)), o.Stats.Expanded, o.elapsed.Seconds())
	case badInput:
		p.fail(o.err)
	case found, noPath:
	}
}

// iterations counts the goal as well as the nodes expanded.
func (o outcome[N, C]) iterations() int {
	if o.err == nil {
		return o.Stats.Expanded + 1
	}
	return o.Stats.Expanded
}

func (p *problem[N, C]) printText(o outcome[N, C]) {
	if statusOf(o.err) == badInput && o.Path == nil {
		return
	}
	p.printf("Loop iterations: %d\nElapsed time: %.3fs\n", o.iterations(), o.elapsed.Seconds())
	if errors.Is(o.err, search.ErrNoPath) {
		p.printf("No path found%s\n", p.ends(o, p.name))
	}
	if o.Path == nil {
		return
	}
	edges := len(o.Path) - 1
	if o.err != nil {
		p.printf("The nearest node reached is %s\n", p.name(o.Path[edges]))
	}
	p.printf("Cost of path from %s to %s: %s\n", p.name(o.Path[0]), p.name(o.Path[edges]), formatCost(o.Cost))
	p.printf("Number of edges: %d\n", edges)
	if edges > 2*shownSteps && !p.full {
		p.printf("%s ... %s\n", p.steps(o, 0, shownSteps), p.steps(o, edges-shownSteps, edges))
	} else {
		p.printf("%s\n", p.steps(o, 0, edges))
	}
	if p.more != nil {
		p.more(o.Path)
	}
}

func (p *problem[N, C]) steps(o outcome[N, C], first, last int) string {
	var out strings.Builder
	out.WriteString(p.name(o.Path[first]))
	for i := first + 1; i <= last; i++ {
		if weight := formatCost(o.Costs[i] - o.Costs[i-1]); weight == "1" {
			fmt.Fprintf(&out, " -> %s", p.name(o.Path[i]))
		} else {
			fmt.Fprintf(&out, " --[%s]-> %s", weight, p.name(o.Path[i]))
		}
	}
	return out.String()
}

// formatCost gives at most two decimals.
func formatCost[C search.Cost](c C) string {
	if !num.IsFloat[C]() {
		return fmt.Sprint(c)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(float64(c), 'f', 2, 64), "0"), ".")
}

func formatBytes(n int64) string {
	if n < 1<<20 {
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
}

// A phase is a part of the work, for -stats.
type phase struct {
	name  string
	spent time.Duration
}

// timePhase adds the time until stop is called to a phase.
func (a *app) timePhase(name string) (stop func()) {
	began := time.Now()
	return func() {
		i := slices.IndexFunc(a.phases, func(p phase) bool { return p.name == name })
		if i < 0 {
			i, a.phases = len(a.phases), append(a.phases, phase{name: name})
		}
		a.phases[i].spent += time.Since(began)
	}
}

func (p *problem[N, C]) reportStats(outcomes []outcome[N, C]) {
	if !p.stats {
		return
	}
	for _, o := range outcomes {
		s := o.Stats
		p.logf("%s: states expanded %d, generated %d, stored %d; peak memory %s\n", o.algorithm, s.Expanded, s.Generated, s.Stored, formatBytes(s.PeakMemory))
		p.logf("Time searching: %.6fs\n", o.elapsed.Seconds())
	}
	for _, ph := range p.phases {
		p.logf("Time %s: %.6fs\n", ph.name, ph.spent.Seconds())
	}
	p.phases = nil
}
