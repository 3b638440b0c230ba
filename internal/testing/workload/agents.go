package workload

import (
	"image"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search/agents"
)

// FourMoves reads a map of the multi-agent benchmarks, on which E is open too.
func FourMoves(tb testing.TB, rows io.Reader) *grid.Grid {
	tb.Helper()
	rules := grid.Rules{Diagonal: grid.Never, Terrain: map[rune]float64{'E': 1}}
	return testkit.Must(grid.Read(rows, &grid.Options{Rules: rules}))(tb)
}

// Cells returns the cells of a grid's main region, in a seeded order.
func Cells(g *grid.Grid, seed uint64) (cells []image.Point) {
	pairs := OpenPairs(g, 1)
	for y := range g.Bounds().Dy() {
		for x := range g.Bounds().Dx() {
			if p := image.Pt(x, y); g.Validate(p) == nil && !g.Separated(pairs[0][0], p) {
				cells = append(cells, p)
			}
		}
	}
	Random(seed).Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}

// RandomAgents returns n agents with seeded starts and goals in a grid's main region.
func RandomAgents(g *grid.Grid, n int) []agents.Agent[image.Point] {
	starts, goals := Cells(g, 1), Cells(g, 2)
	all := make([]agents.Agent[image.Point], n)
	for i := range all {
		all[i] = agents.Agent[image.Point]{Start: starts[i], Goal: goals[i]}
	}
	return all
}

// A Crowd is an instance of the multi-agent benchmark, with the reference figures for it. Those
// that were not measured are 0.
type Crowd struct {
	Name   string
	Grid   *grid.Grid
	Agents []agents.Agent[image.Point]

	LowerBound, LaCAMTime, LaCAMCost, BestCost, OptimalCost float64
}

// Crowds returns the rows of agents/reference.tsv.
func Crowds(tb testing.TB) (crowds []Crowd) {
	grids := map[string]*grid.Grid{}
	for _, row := range testkit.Table(tb, "agents/reference.tsv") {
		figure := func(column int) float64 {
			if row[column] == "-" {
				return 0
			}
			return testkit.Must(strconv.ParseFloat(row[column], 64))(tb)
		}
		if grids[row[0]] == nil {
			grids[row[0]] = FourMoves(tb, testkit.Open(tb, "agents/"+row[0]))
		}
		c := Crowd{
			Name: strings.TrimSuffix(row[0], ".map") + "/" + row[2], Grid: grids[row[0]],
			LowerBound: figure(3), LaCAMTime: figure(4), LaCAMCost: figure(5), BestCost: figure(6), OptimalCost: figure(7),
		}
		scenarios := testkit.Must(grid.ReadScenarios(testkit.Open(tb, "agents/"+row[1]), nil))(tb)
		for _, s := range scenarios[:int(figure(2))] {
			c.Agents = append(c.Agents, agents.Agent[image.Point]{Start: s.Start, Goal: s.Goal})
		}
		crowds = append(crowds, c)
	}
	return crowds
}

// A Shift is a fleet in which each agent gets another goal as soon as it reaches one.
type Shift struct {
	Fleet *agents.Fleet[image.Point]
	Goals []image.Point // by agent
	Done  []int         // the goals that each has reached
	task  func(agent, done int) image.Point
}

// NewShift returns a shift in which task gives an agent's goal after it has reached so many.
func NewShift(tb testing.TB, g *grid.Grid, at []image.Point, task func(agent, done int) image.Point) *Shift {
	s := &Shift{Fleet: testkit.Must(agents.NewFleet(tb.Context(), g, at, nil))(tb), Done: make([]int, len(at)), task: task}
	for agent := range at {
		s.Goals = append(s.Goals, task(agent, 0))
		testkit.Must(0, s.Fleet.SetGoal(agent, s.Goals[agent]))(tb)
	}
	return s
}

// Sortation returns the shift of agents/lifelong, with 600 agents.
func Sortation(tb testing.TB) (*grid.Grid, *Shift) {
	const name = "agents/lifelong/sortation_small"
	g := FourMoves(tb, testkit.Open(tb, name+".map"))
	read := func(file string) (cells []image.Point) {
		for _, row := range testkit.Table(tb, file) { // the count is its header
			cell := testkit.Must(strconv.Atoi(row[0]))(tb)
			cells = append(cells, image.Pt(cell%g.Bounds().Dx(), cell/g.Bounds().Dx()))
		}
		return cells
	}
	at, tasks := read(name+"_0_600.agents"), read(name+"_0.task")
	return g, NewShift(tb, g, at, func(agent, done int) image.Point { return tasks[(done*len(at)+agent)%len(tasks)] })
}

// Step moves the fleet, and returns where its agents are and how many have reached their goals.
func (s *Shift) Step(tb testing.TB) (at []image.Point, reached int) {
	at, err := s.Fleet.Step(tb.Context())
	for agent := 0; agent < len(at) && err == nil; agent++ {
		if at[agent] == s.Goals[agent] {
			reached++
			s.Done[agent]++
			s.Goals[agent] = s.task(agent, s.Done[agent])
			err = s.Fleet.SetGoal(agent, s.Goals[agent])
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return at, reached
}
