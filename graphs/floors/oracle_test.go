package floors_test

import (
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

type (
	query  = search.Query[floors.Cell, float64]
	result = search.Result[floors.Cell, float64]
	edge   = search.Edge[floors.Cell, float64]
)

var effort = flag.Int("effort", 1, "multiplies the rounds of the seeded tests")

func rounds(usual int) int {
	if testkit.Race {
		usual /= 10
	}
	return usual * *effort
}

// A randomWorld is a seeded Map, and a plain record of its links and locks.
type randomWorld struct {
	*floors.Map
	t     *testing.T
	rng   *rand.Rand
	grids []*grid.Grid
	links []floors.Link
	locks map[floors.Cell]uint64
	chars string
	costs []float64 // of links
}

func newRandomWorld(t *testing.T, rng *rand.Rand) *randomWorld {
	w := &randomWorld{t: t, rng: rng, locks: map[floors.Cell]uint64{}}
	w.chars = []string{".@", ".@@", "..@~", ".@~W"}[rng.IntN(4)]
	w.costs = [][]float64{{1, 2, 30}, {0, 1, 5}, {0, 0.001, 0.3, 2.5}, {0, 1e-12, 4, 1e9, math.Inf(1)}}[rng.IntN(4)]
	for range 1 + rng.IntN(4) {
		size := image.Pt(1+rng.IntN(18), 1+rng.IntN(18))
		if w.oneIn(6) { // across chunks, and longer than a run
			size = size.Add([]image.Point{{70, 0}, {0, 70}, {25, 25}}[rng.IntN(3)])
		}
		w.grids = append(w.grids, testkit.Must(grid.New(size.X, size.Y, w.rules()))(t))
	}
	w.Map = testkit.Must(floors.New(w.grids...))(t)
	w.edit(rng.IntN(300) >> rng.IntN(4))
	return w
}

func (w *randomWorld) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

func (w *randomWorld) rules() grid.Rules {
	rules := grid.Rules{Diagonal: grid.Diagonal(w.rng.IntN(4)), Terrain: map[rune]float64{'~': 3}}
	switch w.rng.IntN(24) {
	case 0, 1, 2:
		rules.StraightCost, rules.DiagonalCost = 10, 14
	case 3, 4, 5:
		rules.StraightCost = 0.3
	case 6:
		rules.DiagonalCost = []float64{0.7, 1, 2, 3}[w.rng.IntN(4)]
	case 7:
		rules.Terrain['~'] = []float64{0, 0.25, 1e7}[w.rng.IntN(3)]
	}
	return rules
}

func (w *randomWorld) cell() floors.Cell {
	floor := w.rng.IntN(len(w.grids))
	size := w.grids[floor].Bounds().Size()
	return floors.Cell{Floor: floor, At: image.Pt(w.rng.IntN(size.X), w.rng.IntN(size.Y))}
}

// openCells returns n cells, which are open to m unless few are.
func (w *randomWorld) openCells(m *floors.Map, n int) []floors.Cell {
	cells := make([]floors.Cell, n)
	for i := range cells {
		cells[i] = w.cell()
		for try := 0; try < 20 && m.Validate(cells[i]) != nil; try++ {
			cells[i] = w.cell()
		}
	}
	return cells
}

func (w *randomWorld) keys() uint64 {
	return []uint64{0, 0, 1, 2, 3, 1 << 63, math.MaxUint64}[w.rng.IntN(7)]
}

// busyCell often returns an end of a link.
func (w *randomWorld) busyCell() floors.Cell {
	if len(w.links) == 0 || !w.oneIn(4) {
		return w.cell()
	}
	l := w.links[w.rng.IntN(len(w.links))]
	return []floors.Cell{l.From, l.To}[w.rng.IntN(2)]
}

func (w *randomWorld) edit(times int) {
	for range times {
		var err error
		switch c := w.busyCell(); w.rng.IntN(10) {
		case 0, 1, 2:
			l := floors.Link{From: c, To: w.busyCell(), Cost: w.costs[w.rng.IntN(len(w.costs))], Needs: w.keys() * uint64(w.rng.IntN(2))}
			w.links = append(w.links, l)
			err = w.AddLink(l)
		case 3:
			w.removeLink()
		case 4, 5:
			w.locks[c] = w.keys()
			err = w.For(w.keys()).Lock(c, w.locks[c])
		default:
			size := image.Pt(1+w.rng.IntN(6)>>w.rng.IntN(3), 1+w.rng.IntN(6)>>w.rng.IntN(3))
			err = w.grids[c.Floor].Fill(image.Rectangle{c.At, c.At.Add(size)}, rune(w.chars[w.rng.IntN(len(w.chars))]))
		}
		testkit.Must(0, err)(w.t)
	}
}

func (w *randomWorld) removeLink() {
	if len(w.links) == 0 {
		return
	}
	i := slices.Index(w.links, w.links[w.rng.IntN(len(w.links))])
	if !w.RemoveLink(w.links[i]) {
		w.t.Fatalf("%v was not there", w.links[i])
	}
	w.links = slices.Delete(w.links, i, i+1)
}

// options returns a query from random starts, with the options that a Field takes too.
func (w *randomWorld) options(m *floors.Map) query {
	q := query{Starts: w.openCells(m, 1+w.rng.IntN(4)*w.rng.IntN(2))}
	if w.oneIn(4) {
		for range q.Starts {
			q.StartCosts = append(q.StartCosts, []float64{0, 1, 20 * w.rng.Float64(), 2000}[w.rng.IntN(4)])
		}
	}
	if w.oneIn(4) {
		q.MaxCost = new(0.0123 + float64(w.rng.IntN(60))) // which no path costs, so that rounding decides nothing
	}
	if w.oneIn(5) {
		q.Avoid = func(c floors.Cell) bool { return (c.Floor+3*c.At.X+5*c.At.Y)%7 == 0 && !slices.Contains(q.Starts, c) }
	}
	return q
}

func (w *randomWorld) String() string {
	var out strings.Builder
	for _, g := range w.grids {
		fmt.Fprintln(&out, g.Draw(nil))
	}
	fmt.Fprint(&out, w.links, w.locks)
	return out.String()
}

// A plainWorld is the oracle: copies of the grids in which the shut doors are walls, and a list of links.
type plainWorld struct {
	grids []*grid.Grid
	exits map[floors.Cell][]edge
}

func (w *randomWorld) plain(keys uint64) plainWorld {
	p := plainWorld{exits: map[floors.Cell][]edge{}}
	for _, g := range w.grids {
		p.grids = append(p.grids, g.Clone())
	}
	for door, needs := range w.locks {
		if needs&keys != needs {
			testkit.Must(0, p.grids[door.Floor].Set(door.At, '@'))(w.t)
		}
	}
	for _, l := range w.links {
		if l.Needs&keys == l.Needs && p.isOpen(l.From) && p.isOpen(l.To) && !math.IsInf(l.Cost, 1) {
			p.exits[l.From] = append(p.exits[l.From], edge{To: l.To, Cost: l.Cost})
		}
	}
	return p
}

func (p plainWorld) isOpen(c floors.Cell) bool { return p.grids[c.Floor].Validate(c.At) == nil }

func (p plainWorld) AppendEdges(dst []edge, from floors.Cell) []edge {
	for _, e := range p.grids[from.Floor].AppendEdges(nil, from.At) {
		dst = append(dst, edge{To: floors.Cell{Floor: from.Floor, At: e.To}, Cost: e.Cost})
	}
	return append(dst, p.exits[from]...)
}

func (p plainWorld) cells() (all []floors.Cell) {
	for floor, g := range p.grids {
		for at := range terrain.PointsIn(g.Bounds()) {
			all = append(all, floors.Cell{Floor: floor, At: at})
		}
	}
	return all
}

// turned is a graph with its edges turned around.
type turned map[floors.Cell][]edge

func (p plainWorld) turned() turned {
	t := turned{}
	for _, from := range p.cells() {
		for _, e := range p.AppendEdges(nil, from) {
			t[e.To] = append(t[e.To], edge{To: from, Cost: e.Cost})
		}
	}
	return t
}

func (t turned) AppendEdges(dst []edge, from floors.Cell) []edge { return append(dst, t[from]...) }

// nearlyEqual allows for costs that are rounded to 30 bits.
func nearlyEqual(a, b float64) bool { return a == b || math.Abs(a-b) <= 2e-9*(min(a, b)+10) }
