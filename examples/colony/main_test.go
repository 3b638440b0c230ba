package main

import (
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func Example() {
	main()
	// Output:
	// tick 0: 200 of 200 colonists are on their way
	// tick 1: 199 of 200 colonists are on their way
	// tick 2: 195 of 200 colonists are on their way
}

// warmColony has run for some ticks, so that its memory has grown and its rooms have some clutter.
func warmColony(tb testing.TB, ticks int) *colony {
	c := testkit.Must(newColony())(tb)
	for range ticks {
		testkit.Must(c.tick(tb.Context()))(tb)
	}
	return c
}

func TestAWarmTickMakesNoGarbage(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector allocates")
	}
	c := warmColony(t, 15)
	if allocs := testing.AllocsPerRun(10, func() { _, _ = c.tick(t.Context()) }); allocs != 0 {
		t.Errorf("%v allocations a tick", allocs)
	}
}

// BenchmarkTick gives the same edits and errands to the Finders and to the generic searches.
func BenchmarkTick(b *testing.B) {
	c := warmColony(b, 50)
	searchers := map[uint64]*search.Searcher[floors.Cell, float64]{}
	for keys := range c.finders {
		searchers[keys] = search.New(c.world.For(keys))
	}
	var edits [editsPerTick]floors.Cell
	for i := range edits {
		edits[i] = c.inSomeRoom()
	}
	// Each tick makes an edit and takes it back, so that all ticks have the same answers.
	ticker := func(name string, find func(*colonist) float64) workload.Contender {
		return workload.Contender{Name: name, Solve: func(int) (sum float64) {
			for _, cell := range edits {
				testkit.Must(0, c.buildOrClear(cell))(b)
				testkit.Must(0, c.buildOrClear(cell))(b)
			}
			for i := range c.people {
				sum += find(&c.people[i])
			}
			return sum
		}}
	}
	workload.Compare(b, 1, ticker("Finder", func(p *colonist) float64 {
		res, _ := c.finders[p.keys].FindQuery(b.Context(), c.errand(p))
		return res.Cost
	}), ticker("generic", func(p *colonist) float64 {
		q := c.errand(p)
		q.Goals = slices.DeleteFunc(q.Goals, func(goal floors.Cell) bool { return c.levels[goal.Floor].At(goal.At) == '@' })
		find := searchers[p.keys].AStar
		if p.hauls { // with so many goals, estimates cost more than they save
			find = searchers[p.keys].UCS
		}
		res, _ := find(b.Context(), q)
		return res.Cost
	}))
}
