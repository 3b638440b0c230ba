package main

import (
	"context"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/internal/atomicfile"
	"github.com/pathfinder/pathfinder/search/agents"
)

// improvingTime is how long anytime improves a plan if no flag would stop it.
const improvingTime = 5 * time.Second

// A team is some rows of a scenario file, as agents that must not collide.
type team struct {
	*app
	grid   *grid.Grid
	agents []agents.Agent[image.Point]
}

type teamPlan = agents.Plan[image.Point]

func runAgents(a *app) status {
	if err := checkAgentsOptions(a.opts); err != nil {
		return a.fail(err)
	}
	t, err := loadTeam(a)
	if err != nil {
		return a.fail(err)
	}
	if a.opts.output.stats {
		defer a.phases.report(a.console)
	}
	began := time.Now()
	plan, err := t.plan()
	elapsed := time.Since(began)
	if err != nil {
		if a.opts.output.json {
			a.printJSON(jsonLine{Error: explain(err), Seconds: elapsed.Seconds()})
		}
		return a.fail(err)
	}
	// The picture comes first, as a closed pipe would end the command while it prints.
	err = t.draw(plan)
	t.print(plan, elapsed)
	if err != nil {
		return a.fail(err)
	}
	return found
}

func checkAgentsOptions(opts *options) error {
	if name := join(opts.algorithms, ",", algorithm.String); name != "auto" && name != "anytime" {
		return fmt.Errorf("%s does not plan for Agents; use auto for a first plan, or anytime for a cheaper one", name)
	}
	if opts.output.picture != "" && opts.output.pictureFormat() != ".gif" {
		return fmt.Errorf("%s cannot be drawn as %q; it can as .gif", opts.kind.name, opts.output.picture)
	}
	return nil
}

// loadTeam reads as many rows as were asked for, and their map.
func loadTeam(a *app) (*team, error) {
	rows, err := readText(a, a.opts.source, grid.ReadScenarios, &grid.Options{Limits: a.opts.limits})
	if err != nil {
		return nil, err
	}
	if len(a.opts.rest) > 0 {
		n, err := parseCount(a.opts.rest[0])
		if err != nil || n > len(rows) {
			return nil, fmt.Errorf("%q is not a number of agents from 1 to the file's %d", a.opts.rest[0], len(rows))
		}
		rows = rows[:n]
	}
	t := &team{app: a}
	file := mapFile(a.opts.source, rows[0])
	if t.grid, err = readText(a, file, grid.Read, gridOptions(a.opts, grid.Rules{Diagonal: grid.Never})); err != nil {
		return nil, err
	}
	for i, row := range rows {
		if mapFile(a.opts.source, row) != file {
			return nil, fmt.Errorf("agent %d is on the map %s, but agent 0 is on %s", i, row.Map, rows[0].Map)
		}
		if err := checkMapSize(row, t.grid.Bounds().Size()); err != nil {
			return nil, fmt.Errorf("agent %d: %w", i, err)
		}
		t.agents = append(t.agents, agents.Agent[image.Point]{Start: row.Start, Goal: row.Goal})
	}
	return t, nil
}

func (t *team) plan() (*teamPlan, error) {
	ctx, stop := interruptible()
	defer stop()
	defer t.begin("planning")()
	flags := t.opts.search
	ctx, cancel := flags.withTimeout(ctx)
	defer cancel()
	opts := &agents.Options{Seed: flags.seed, MaxExpanded: flags.maxExpanded, MaxMemory: flags.maxMemory}
	if t.opts.algorithms[0].name == "auto" {
		return agents.Solve(ctx, t.grid, t.agents, opts)
	}
	return t.improve(ctx, opts)
}

// improve returns the best plan, and logs one a second. Being stopped is a failure only if it has none yet.
func (t *team) improve(ctx context.Context, opts *agents.Options) (best *teamPlan, _ error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var loggedAt time.Time
	for plan, err := range agents.Anytime(ctx, t.grid, t.agents, opts) {
		if err != nil {
			if best == nil {
				return nil, err
			}
			if hitLimit(err) {
				t.announce(fmt.Sprintf("The plan may not be the cheapest: %s.", explain(err)))
			}
			break
		}
		if best == nil && t.opts.search.timeout == 0 && opts.MaxExpanded == 0 {
			time.AfterFunc(improvingTime, cancel)
		}
		best = plan
		if time.Since(loggedAt) >= time.Second {
			t.announce(fmt.Sprintf("Found a plan of cost %d; none can cost less than %d.", plan.Cost, plan.LowerBound))
			loggedAt = time.Now()
		}
	}
	return best, nil
}

func (t *team) print(plan *teamPlan, elapsed time.Duration) {
	if t.opts.output.json {
		line := jsonLine{Found: true, Cost: exact(plan.Cost), LowerBound: exact(plan.LowerBound), Seconds: elapsed.Seconds()}
		for _, path := range plan.Paths {
			line.Paths = append(line.Paths, spellAll(path, spellXY))
		}
		t.printJSON(line)
		return
	}
	last := 0
	for _, path := range plan.Paths {
		last = max(last, len(path)-1)
	}
	t.printf("Agents: %d\n", len(plan.Paths))
	t.printf("Elapsed time: %.3fs\n", elapsed.Seconds())
	t.printf("Sum of arrival times: %d\n", plan.Cost)
	t.printf("Lower bound: %d\n", plan.LowerBound)
	t.printf("Last arrival: %d\n", last)
	if t.opts.output.full {
		for agent, path := range plan.Paths {
			t.printf("Agent %d: %s\n", agent, join(path, " ", spellXY))
		}
	}
}

// draw writes the picture, if one was asked for.
func (t *team) draw(plan *teamPlan) error {
	if t.opts.output.picture == "" {
		return nil
	}
	defer t.begin("drawing")()
	return atomicfile.Write(t.opts.output.picture, func(w io.Writer) error { return picture.AgentsGIF(w, t.grid, plan.Paths) })
}
