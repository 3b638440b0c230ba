package hex

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

var (
	layouts = []Layout{OddRows, EvenRows, OddColumns, EvenColumns}
	wall    = math.Inf(1)
)

// touch reports whether the hexagons at two positions share a side. It draws them in the plane, with
// neighbouring centres 1 apart, and so knows nothing of axial coordinates.
func touch(l Layout, a, b image.Point) bool {
	centre := func(p image.Point) (along, across float64) {
		if l == OddColumns || l == EvenColumns {
			p = image.Pt(p.Y, p.X)
		}
		along = float64(p.X)
		if isOdd := p.Y%2 != 0; isOdd == (l == OddRows || l == OddColumns) {
			along += 0.5
		}
		return along, float64(p.Y) * math.Sqrt(3) / 2
	}
	ax, ay := centre(a)
	bx, by := centre(b)
	return math.Abs(math.Hypot(ax-bx, ay-by)-1) < 1e-9
}

func positions(r image.Rectangle) []image.Point {
	var all []image.Point
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			all = append(all, image.Pt(x, y))
		}
	}
	return all
}

// oracle returns the least cost between all positions, by the Floyd-Warshall algorithm.
func oracle(m *Map, opts Options, cost func(image.Point) float64) [][]float64 {
	all := positions(m.Bounds())
	lap := image.Pt(m.Bounds().Dx(), 0)
	least := make([][]float64, len(all))
	for i, from := range all {
		least[i] = make([]float64, len(all))
		for j, to := range all {
			acrossSeam := touch(opts.Layout, from.Add(lap), to) || touch(opts.Layout, from, to.Add(lap))
			switch {
			case i == j:
			case touch(opts.Layout, from, to), opts.Wrap && acrossSeam:
				least[i][j] = cost(to)
			default:
				least[i][j] = wall
			}
		}
	}
	for via := range all {
		for i := range all {
			for j := range all {
				least[i][j] = min(least[i][j], least[i][via]+least[via][j])
			}
		}
	}
	return least
}

// randomMap returns an open map of any layout, down to a single cell.
func randomMap(t *testing.T, rng *rand.Rand) (*Map, Options) {
	t.Helper()
	opts := Options{Layout: layouts[rng.IntN(len(layouts))], Wrap: rng.IntN(2) == 0}
	width := 1 + rng.IntN(8)
	if opts.Wrap && opts.Layout >= OddColumns {
		width += width % 2
	}
	return testkit.Must(New(width, 1+rng.IntN(6), &opts))(t), opts
}

func setCost(t *testing.T, m *Map, c Cell, cost float64) {
	t.Helper()
	if err := m.SetCost(c, cost); err != nil {
		t.Fatal(err)
	}
}

func TestLayoutsMatchTheDrawing(t *testing.T) {
	all := positions(image.Rect(-4, -4, 4, 4))
	for _, l := range layouts {
		for _, a := range all {
			if back := l.Position(l.Cell(a)); back != a {
				t.Fatalf("layout %d turns %v into %v", l, a, back)
			}
			for _, b := range all {
				if d := Distance(l.Cell(a), l.Cell(b)); (d == 1) != touch(l, a, b) {
					t.Fatalf("in layout %d, %v and %v are %d apart", l, a, b, d)
				}
			}
		}
	}
}

func TestDistanceDependsOnTheShiftedRows(t *testing.T) {
	for l, want := range map[Layout]int{OddRows: 1, EvenRows: 2} {
		m := testkit.Must(New(3, 3, &Options{Layout: l}))(t)
		start, goal := l.Cell(image.Pt(0, 1)), l.Cell(image.Pt(1, 2))
		res := testkit.Must(m.Find(t.Context(), start, goal))(t)
		if d := Distance(start, goal); d != want || res.Cost != float64(want) {
			t.Errorf("layout %d: distance %d and cost %v, want %d", l, d, res.Cost, want)
		}
	}
}

func TestDistanceIsExactOnAnOpenMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		m, opts := randomMap(t, rng)
		want := oracle(m, opts, func(image.Point) float64 { return 1 })
		all := positions(m.Bounds())
		for i, a := range all {
			for j, b := range all {
				if opts.Wrap { // any spelling will do
					b.X += (rng.IntN(7) - 3) * m.Bounds().Dx()
				}
				if got := m.Distance(opts.Layout.Cell(a), opts.Layout.Cell(b)); float64(got) != want[i][j] {
					t.Fatalf("%v %+v: %v to %v is %d, want %v", m.Bounds(), opts, a, b, got, want[i][j])
				}
			}
		}
	}
}

func TestSearchesMatchTheOracleAfterEdits(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	costs := []float64{0, 0.25, 1, 2, 3.5, wall, wall}
	for range 100 {
		m, opts := randomMap(t, rng)
		for range 3 {
			allowed := costs[rng.IntN(4):]
			for range 2 * m.Len() {
				setCost(t, m, m.Node(rng.Int32N(int32(m.Len()))), allowed[rng.IntN(len(allowed))])
			}
			checkSearches(t, rng, m, opts)
		}
	}
}

func checkSearches(t *testing.T, rng *rand.Rand, m *Map, opts Options) {
	t.Helper()
	all := positions(m.Bounds())
	least := oracle(m, opts, func(p image.Point) float64 { return m.Cost(opts.Layout.Cell(p)) })
	bidirectional := func(ctx context.Context, start, goal Cell) (search.Result[Cell, float64], error) {
		return search.BidirectionalUCS(ctx, m, start, goal)
	}
	for turn := range 10 {
		i, j := rng.IntN(len(all)), rng.IntN(len(all))
		start, goal := opts.Layout.Cell(all[i]), opts.Layout.Cell(all[j])
		find := m.Find
		if turn%2 == 1 {
			find = bidirectional
		}
		res, err := find(t.Context(), start, goal)
		var wantErr error
		switch {
		case m.Cost(start) == wall || m.Cost(goal) == wall:
			wantErr = search.ErrBadNode
		case least[i][j] == wall:
			wantErr = search.ErrNoPath
		}
		if !errors.Is(err, wantErr) || err == nil && res.Cost != least[i][j] {
			t.Fatalf("%v %+v: %v to %v gave %v, %v; want %v, %v", m.Bounds(), opts, start, goal, res.Cost, err, least[i][j], wantErr)
		}
		if err == nil {
			testkit.CheckPath(t, m, start, goal, res)
		}
		if err == nil && turn < 2 {
			q := plain.Between[Cell, float64](start, goal)
			if err := errors.Join(searchtest.Check(m, q, nil), searchtest.Check(m.Reverse(), q, nil)); err != nil {
				t.Fatalf("%v %+v: %v", m.Bounds(), opts, err)
			}
		}
	}
}

func TestEstimateFollowsTheCheapestCell(t *testing.T) {
	m := testkit.Must(New(3, 1, nil))(t)
	for _, edit := range []struct {
		col         int
		cost, least float64
	}{{0, 0.5, 0.5}, {0, 4, 1}, {1, 3, 1}, {2, wall, 3}, {1, 5, 4}, {2, 0, 0}, {2, 4, 4}} {
		setCost(t, m, Cell{Q: edit.col}, edit.cost)
		if got := m.Estimate(Cell{}, Cell{Q: 2}); got != 2*edit.least {
			t.Errorf("after %+v the estimate is %v", edit, got)
		}
	}
}

func TestEndsBeyondTheSeam(t *testing.T) {
	for _, l := range layouts {
		m := testkit.Must(New(10, 4, &Options{Layout: l, Wrap: true}))(t)
		res := testkit.Must(m.Find(t.Context(), l.Cell(image.Pt(-1, 2)), l.Cell(image.Pt(21, 2))))(t)
		testkit.CheckPath(t, m, l.Cell(image.Pt(9, 2)), l.Cell(image.Pt(1, 2)), res)
		if res.Cost != 2 || res.Stats.Expanded != 2 {
			t.Errorf("layout %d: %+v", l, res)
		}
	}
}

func TestEditEndsAPausedSearch(t *testing.T) {
	m := testkit.Must(New(6, 1, nil))(t)
	q := plain.Between[Cell, float64](Cell{}, Cell{Q: 5})
	q.MaxExpanded = 3
	for _, g := range []search.Graph[Cell, float64]{m, m.Reverse()} {
		for _, edit := range []struct {
			cost float64
			want error
		}{{1, nil}, {wall, search.ErrChanged}} {
			setCost(t, m, Cell{Q: 1}, 1)
			s := search.New(g)
			if _, err := s.AStar(t.Context(), q); !errors.Is(err, search.ErrLimit) {
				t.Fatal(err)
			}
			setCost(t, m, Cell{Q: 1}, edit.cost)
			if _, err := s.Resume(t.Context(), 0); !errors.Is(err, edit.want) {
				t.Errorf("after a cost of %v: %v, want %v", edit.cost, err, edit.want)
			}
		}
	}
}

func TestBadShapes(t *testing.T) {
	for _, c := range []struct {
		width, height int
		opts          Options
	}{
		{0, 1, Options{}},
		{1, -1, Options{}},
		{2, 2, Options{Layout: EvenColumns + 1}},
		{3, 2, Options{Layout: OddColumns, Wrap: true}},
	} {
		if _, err := New(c.width, c.height, &c.opts); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
	if _, err := New(math.MaxInt, math.MaxInt, nil); !errors.Is(err, graphs.ErrTooLarge) {
		t.Errorf("a huge map gave %v", err)
	}
}

func TestBadCostsChangeNothing(t *testing.T) {
	m := testkit.Must(New(2, 2, nil))(t)
	for _, cost := range []float64{-1, math.NaN(), math.Inf(-1), 1e101} {
		if err := m.SetCost(Cell{}, cost); !errors.Is(err, search.ErrBadCost) || m.Cost(Cell{}) != 1 || m.Revision() != 0 {
			t.Errorf("a cost of %v gave %v", cost, err)
		}
	}
}

func TestCellsOffTheMap(t *testing.T) {
	all := []*Map{new(Map), testkit.Must(New(2, 2, nil))(t)}
	for _, l := range layouts {
		all = append(all, testkit.Must(New(2, 2, &Options{Layout: l, Wrap: true}))(t))
	}
	for _, m := range all {
		for _, c := range []Cell{{0, -1}, {0, 2}, {math.MaxInt, math.MaxInt}, {math.MinInt, math.MinInt}} {
			_, err := m.Find(t.Context(), c, Cell{})
			if !errors.Is(err, search.ErrBadNode) || m.SetCost(c, 1) == nil || m.Cost(c) != wall || m.AppendEdges(nil, c) != nil {
				t.Errorf("%v is on a map of %v in layout %d: %v", c, m.Bounds(), m.Layout(), err)
			}
		}
	}
}

func TestZeroMapHasNoCells(t *testing.T) {
	m := new(Map)
	if _, err := m.Find(t.Context(), Cell{}, Cell{}); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("Find: %v", err)
	}
	if err := m.SetCost(Cell{}, 2); err == nil {
		t.Error("SetCost gave no error")
	}
}
