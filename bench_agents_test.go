package pathfinder_test

import (
	"context"
	"image"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search/agents"
)

// yardstick returns a function that times Grid.AStar on every 25th scenario of brc202d. That mean is the unit of
// the reference times, which were measured on another machine.
func yardstick(b *testing.B) func() time.Duration {
	g := testkit.Must(grid.Read(testkit.Open(b, "movingai/dao/brc202d.map"), nil))(b)
	rows := testkit.Must(grid.ReadScenarios(testkit.Open(b, "movingai/dao/brc202d.map.scen"), nil))(b)
	find := workload.Asking(g.AStar)
	return func() time.Duration {
		began, queries := time.Now(), 0
		for some := range slices.Chunk(rows, 25) {
			testkit.Must(find(b.Context(), some[0].Start, some[0].Goal))(b)
			queries++
		}
		return time.Since(began) / time.Duration(queries)
	}
}

// BenchmarkAgentsSolve reports how many times as long LaCAM took, and the cost against that of its plan.
func BenchmarkAgentsSolve(b *testing.B) {
	unit := yardstick(b)
	for _, c := range workload.Crowds(b) {
		if c.LaCAMTime == 0 {
			continue
		}
		b.Run(c.Name, func(b *testing.B) {
			before := unit()
			cost := 0
			for seed := uint64(0); b.Loop(); seed++ {
				cost += testkit.Must(agents.Solve(b.Context(), c.Grid, c.Agents, &agents.Options{Seed: seed}))(b).Cost
			}
			lacam := c.LaCAMTime * float64(before+unit()) / 2
			b.ReportMetric(lacam*float64(b.N)/float64(b.Elapsed()), "x-LaCAM")
			b.ReportMetric(float64(cost)/float64(b.N)/c.LaCAMCost, "cost/LaCAM")
		})
	}
}

// BenchmarkAgentsAnytime reports the cost after five seconds against the best that three C++ solvers reached
// in that time. Where the optimum is known, it reports the cost after one second against that.
func BenchmarkAgentsAnytime(b *testing.B) {
	for _, c := range workload.Crowds(b) {
		limit, best := 5*time.Second, c.BestCost
		if c.OptimalCost > 0 {
			limit, best = time.Second, c.OptimalCost
		}
		b.Run(c.Name, func(b *testing.B) {
			cost := math.Inf(1)
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), limit)
				for plan, err := range agents.Anytime(ctx, c.Grid, c.Agents, nil) {
					if err == nil {
						cost = float64(plan.Cost)
					}
				}
				cancel()
			}
			b.ReportMetric(cost/best, "cost/best")
		})
	}
}

// agentsMap returns a map of the multi-agent benchmark, or without the data a stand-in.
func agentsMap(b *testing.B, name string) *grid.Grid {
	return workload.FourMoves(b, workload.Open(b, "agents/"+name+".map", func() string { return workload.Map(256, 12) }))
}

func BenchmarkAgentsScale(b *testing.B) {
	g := agentsMap(b, "Paris_1_256")
	for _, n := range []int{1000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			all := workload.RandomAgents(g, n)
			for b.Loop() {
				testkit.Must(agents.Solve(b.Context(), g, all, nil))(b)
			}
		})
	}
}

// BenchmarkAgentsFindAmong plans for one agent among the 299 others of a plan.
func BenchmarkAgentsFindAmong(b *testing.B) {
	g := agentsMap(b, "den520d")
	all := workload.RandomAgents(g, 300)
	paths := testkit.Must(agents.Solve(b.Context(), g, all, nil))(b).Paths
	for i := 0; b.Loop(); i = (i + 1) % len(all) {
		others := slices.Concat(paths[:i], paths[i+1:])
		testkit.Must(agents.FindAmong(b.Context(), g, all[i], others, nil))(b)
	}
}

// timeShift reports on some steps of a new shift at each turn.
func timeShift(b *testing.B, steps int, begin func() *workload.Shift) {
	reached, slowest := 0, time.Duration(0)
	for b.Loop() {
		b.StopTimer()
		shift := begin()
		b.StartTimer()
		for range steps {
			began := time.Now()
			_, n := shift.Step(b)
			slowest = max(slowest, time.Since(began))
			reached += n
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*steps), "ns/step")
	b.ReportMetric(float64(slowest), "ns/slowest-step")
	b.ReportMetric(float64(reached)/float64(b.N*steps), "goals/step")
}

func BenchmarkFleet(b *testing.B) {
	b.Run("sortation", func(b *testing.B) {
		timeShift(b, 450, func() *workload.Shift {
			_, shift := workload.Sortation(b)
			return shift
		})
	})

	// Each unit goes on from one of 24 places to another.
	g, _ := workload.Grid(b, "sc1/Aftershock", grid.Strict, 1)
	cells := workload.Cells(g, 1)
	army := func() *workload.Shift {
		rng := workload.Random(1)
		shift := workload.NewShift(b, g, cells[:2000], func(int, int) image.Point { return cells[2000+rng.IntN(24)] })
		shift.Step(b) // this measures the tables
		return shift
	}
	b.Run("army", func(b *testing.B) { timeShift(b, 500, army) })
	b.Run("edit", func(b *testing.B) {
		shift := army()
		for site := 3000; b.Loop(); site++ {
			testkit.Must(0, g.Set(cells[site], '@'))(b)
			shift.Step(b)
		}
	})
}
