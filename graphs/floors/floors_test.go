package floors_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func on(floor, x, y int) floors.Cell { return floors.Cell{Floor: floor, At: image.Pt(x, y)} }

// drawn returns the map of some floors, whose rows are separated by slashes.
func drawn(t *testing.T, drawings ...string) *floors.Map {
	t.Helper()
	var grids []*grid.Grid
	for _, rows := range drawings {
		grids = append(grids, testkit.Must(grid.Read(strings.NewReader(strings.ReplaceAll(rows, "/", "\n")), nil))(t))
	}
	return testkit.Must(floors.New(grids...))(t)
}

func addStairs(t *testing.T, m *floors.Map, a, b floors.Cell, cost float64) {
	t.Helper()
	testkit.Must(0, errors.Join(m.AddLink(floors.Link{From: a, To: b, Cost: cost}), m.AddLink(floors.Link{From: b, To: a, Cost: cost})))(t)
}

func wantCost(t *testing.T, m *floors.Map, start, goal floors.Cell, want float64) {
	t.Helper()
	if res, err := m.Find(t.Context(), start, goal); err != nil || res.Cost != want {
		t.Errorf("from %v to %v: %v, %v; want %v", start, goal, res.Cost, err, want)
	}
}

func TestALinkIsTakenEvenIfItLeadsAway(t *testing.T) {
	m := drawn(t, "..........")
	link := floors.Link{From: on(0, 0, 0), To: on(0, 9, 0), Cost: 1}
	testkit.Must(0, errors.Join(m.AddLink(link), m.AddLink(link)))(t)
	wantCost(t, m, on(0, 8, 0), on(0, 2, 0), 6)
	for _, want := range []float64{4, 4, 6} {
		wantCost(t, m, on(0, 2, 0), on(0, 8, 0), want)
		if m.RemoveLink(link) != (want == 4) {
			t.Error("RemoveLink is wrong")
		}
	}
}

func TestAWallIsPassedOnAnotherFloor(t *testing.T) {
	m := drawn(t, ".@.", "...")
	addStairs(t, m, on(0, 0, 0), on(1, 0, 0), 2)
	addStairs(t, m, on(0, 2, 0), on(1, 2, 0), 2)
	wantCost(t, m, on(0, 0, 0), on(0, 2, 0), 6)
}

func TestVeryManyLinks(t *testing.T) {
	rng := workload.Random(4)
	for round := range rounds(20) {
		w := &randomWorld{t: t, rng: rng}
		for range 1 + rng.IntN(3) {
			w.grids = append(w.grids, testkit.Must(grid.New(60, 60, grid.Rules{Diagonal: grid.Diagonal(rng.IntN(4))}))(t))
			for range 30 {
				c := w.cell()
				testkit.Must(0, w.grids[c.Floor].Fill(image.Rectangle{c.At, c.At.Add(image.Pt(1+rng.IntN(12), 1))}, '@'))(t)
			}
		}
		w.Map = testkit.Must(floors.New(w.grids...))(t)
		spread := []int{0, 3, 60}[round%3] // stairs, ramps or teleporters
		for range 200 + rng.IntN(2000) {
			l := floors.Link{From: w.cell(), To: w.cell(), Cost: float64(1 + rng.IntN(3))}
			l.To.At = image.Pt((l.From.At.X+rng.IntN(spread+1))%60, l.From.At.Y)
			if spread == 60 || l.To.At.X >= l.From.At.X {
				w.links = append(w.links, l)
				testkit.Must(0, w.AddLink(l))(t)
			}
		}
		start := w.openCells(w.Map, 1)[0]
		tree := testkit.Must(search.New(w.plain(0)).Tree(t.Context(), query{Starts: []floors.Cell{start}}))(t)
		for i := range 60 {
			want, reached := tree.At(w.cell())
			find := []func(context.Context, query) (result, error){w.Jump, w.AStar}[i%2]
			res, err := find(t.Context(), query{Starts: []floors.Cell{start}, Goals: []floors.Cell{want.Node}})
			if reached && (err != nil || !nearlyEqual(res.Cost, want.Cost)) {
				t.Fatalf("from %v: %v, %v; want %v", start, res.Cost, err, want)
			}
		}
	}
}

func TestAHugeEditIsFollowedAcrossInterruptedCalls(t *testing.T) {
	g := testkit.Must(grid.New(600, 600, grid.Rules{}))(t)
	m := testkit.Must(floors.New(g))(t)
	finder, field := m.NewFinder(), m.NewField()
	testkit.Must(0, field.Build(t.Context(), query{Starts: []floors.Cell{{}}}))(t)
	testkit.Must(0, g.FillCost(g.Bounds(), 2))(t)
	ended := testkit.NewCountdown(t, 0)
	_, err := finder.Find(ended, on(0, 599, 0), floors.Cell{})
	if !errors.Is(err, context.Canceled) || !errors.Is(field.Update(ended), context.Canceled) || !math.IsInf(field.Cost(on(0, 1, 0)), 1) {
		t.Fatal(err, field.Err())
	}
	res, err := finder.Resume(t.Context(), 0)
	if err := errors.Join(err, field.Resume(t.Context(), 0)); err != nil || res.Cost != 2*599 || field.Cost(on(0, 599, 0)) != 2*599 {
		t.Error(res.Cost, field.Cost(on(0, 599, 0)), err)
	}
}

func TestClosestAmongManyStairs(t *testing.T) {
	open := testkit.Must(grid.New(100, 100, grid.Rules{}))(t)
	m := testkit.Must(floors.New(open, open, open))(t)
	for i := range 100 {
		addStairs(t, m, on(0, i, 99-i), on(1, i, 99-i), 1)
		addStairs(t, m, on(1, i, 99), on(2, i, 99), 1)
	}
	end := func(res result) floors.Cell { return res.Path[len(res.Path)-1] }
	q := query{Starts: []floors.Cell{{}}, Goals: []floors.Cell{on(1, 0, 0)}, Closest: true, MaxCost: new(30.0)}
	if res, err := m.FindQuery(t.Context(), q); !errors.Is(err, search.ErrLimit) || res.Cost < 28 {
		t.Errorf("in range: %v, %v", end(res), err)
	}

	q.Goals[0] = on(1, -1, 0)
	q.MaxCost = new(500.0)
	if res, err := m.FindQuery(t.Context(), q); !errors.Is(err, search.ErrBadNode) || end(res) != on(1, 0, 0) {
		t.Errorf("off the map: %v, %v", end(res), err)
	}

	q = query{Starts: q.Starts, Goals: []floors.Cell{on(2, 20, 20)}, Closest: true}
	for _, hollow := range []bool{true, false} {
		q.Avoid = func(c floors.Cell) bool {
			return c.Floor == 2 && c.At.In(image.Rect(14, 14, 27, 26)) && (c != q.Goals[0] || !hollow)
		}
		whole, _ := m.FindQuery(t.Context(), q)
		if end(whole) != on(2, 20, 26) {
			t.Errorf("in a crowd: %v", end(whole))
		}
		for polls := 0; polls < 600 && !hollow; polls += 2 {
			finder := m.NewFinder()
			res, _ := finder.FindQuery(testkit.NewCountdown(t, polls), q)
			if finder.Paused() {
				res, _ = finder.Resume(t.Context(), 0)
			}
			if res.Cost != whole.Cost || res.Stats.Expanded != whole.Stats.Expanded {
				t.Fatalf("interrupted after %d polls: %v, %+v; want %+v", polls, end(res), res.Stats, whole.Stats)
			}
		}
	}
}

func TestRepriceDoesNotFloodTheWorld(t *testing.T) {
	m := drawn(t, ".....", ".....")
	q := query{Starts: []floors.Cell{{}}, Goals: []floors.Cell{on(1, 4, 0)}}
	q.Reprice = func(_, _ floors.Cell, cost float64) (float64, bool) { return 2 * cost, true }
	if res, err := m.FindQuery(t.Context(), q); !errors.Is(err, search.ErrNoPath) || res.Stats.Expanded > 0 {
		t.Errorf("%v after %+v", err, res.Stats)
	}
	addStairs(t, m, on(0, 0, 0), on(1, 0, 0), 1)
	if res, err := m.FindQuery(t.Context(), q); err != nil || res.Cost != 10 {
		t.Error(res.Cost, err)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	m := drawn(t, "..@", "..")
	testkit.Must(0, m.Lock(on(1, 1, 0), 0b101))(t)
	for goal, want := range map[floors.Cell]string{
		on(0, 2, 0):  "bad node: goal (2,0) on floor 0: blocked by '@'",
		on(1, 2, 0):  "bad node: goal (2,0) on floor 1: off the map, which is 2 wide and 1 high",
		on(-1, 0, 0): "bad node: goal (0,0) on floor -1: off the map, whose 2 floors count from 0",
		on(1, 1, 0):  "bad node: goal (1,0) on floor 1: locked to one who lacks the keys 0b100",
	} {
		_, err := m.For(1).Find(t.Context(), on(0, 0, 0), goal)
		_, generic := search.UCS(t.Context(), m.For(1), on(0, 0, 0), goal)
		if fmt.Sprint(err) != want || fmt.Sprint(generic) != want {
			t.Errorf("%v, and %v; want %s", err, generic, want)
		}
	}
}

func TestBadEditsChangeNothing(t *testing.T) {
	m := drawn(t, "..")
	revision := m.Revision()
	for i, c := range []struct{ got, want error }{
		{m.AddLink(floors.Link{To: on(1, 0, 0)}), search.ErrBadNode},
		{m.AddLink(floors.Link{From: on(0, math.MaxInt, 0)}), search.ErrBadNode},
		{m.AddLink(floors.Link{Cost: -1}), search.ErrBadCost},
		{m.AddLink(floors.Link{Cost: math.NaN()}), search.ErrBadCost},
		{m.AddLink(floors.Link{Cost: 1e101}), search.ErrBadCost},
		{m.Lock(on(0, 0, -1), 1), search.ErrBadNode},
		{m.Lock(on(0, 0, 0), 0), nil},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: %v, want %v", i, c.got, c.want)
		}
	}
	if m.RemoveLink(floors.Link{From: on(7, 0, 0)}) || m.RemoveLink(floors.Link{}) || m.Revision() != revision {
		t.Error("the map has changed")
	}
}

func TestZeroValues(t *testing.T) {
	var m floors.Map
	var origin floors.Cell
	q := query{Starts: []floors.Cell{origin}}
	errorOf := func(_ result, err error) error { return err }
	refusal := func(_ *floors.Map, err error) error { return err }
	huge := slices.Repeat([]*grid.Grid{testkit.Must(grid.New(1024, 1024, grid.Rules{}))(t)}, 513)
	for i, err := range []error{
		refusal(floors.New()), refusal(floors.New(nil)), refusal(floors.New(new(grid.Grid))), refusal(floors.New(huge...)),
		errorOf(m.For(1).Find(t.Context(), origin, origin)), m.AddLink(floors.Link{}), m.Lock(origin, 1), m.Validate(origin),
		errorOf(new(floors.Finder).Find(t.Context(), origin, origin)), errorOf(new(floors.Finder).FindQuery(t.Context(), q)),
		errorOf(new(floors.Finder).Resume(t.Context(), 0)), m.NewField().Build(t.Context(), q), new(floors.Field).Build(t.Context(), q),
		new(floors.Field).Update(t.Context()), new(floors.Field).Resume(t.Context(), 0), new(floors.Field).Err(),
	} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}

func TestEveryEditEndsAPausedSearchAndEmptiesAField(t *testing.T) {
	m := drawn(t, ".....", ".....")
	addStairs(t, m, on(0, 4, 0), on(1, 4, 0), 1)
	link := floors.Link{From: on(1, 1, 0), To: on(1, 3, 0), Cost: 9}
	finder, field := m.NewFinder(), m.NewField()
	for i, edit := range []func(){
		func() { _ = m.AddLink(link) }, func() { m.For(1).RemoveLink(link) },
		func() { _ = m.Lock(on(1, 0, 0), 1) }, func() { _ = m.Grids()[1].SetCost(image.Pt(0, 0), 2) },
	} {
		_, err := finder.FindQuery(t.Context(), query{Starts: []floors.Cell{{}}, Goals: []floors.Cell{on(1, 2, 0)}, MaxExpanded: 1})
		if !errors.Is(err, search.ErrLimit) || field.Build(t.Context(), query{Starts: []floors.Cell{{}}}) != nil {
			t.Fatal(err, field.Err())
		}
		edit()
		_, err = finder.Resume(t.Context(), 0)
		if _, moves := field.Next(on(1, 4, 0)); !errors.Is(err, search.ErrChanged) || !errors.Is(field.Err(), search.ErrChanged) || moves {
			t.Errorf("edit %d: %v, and %v", i, err, field.Err())
		}
	}
}

func TestCallbacksMayEditTheWorld(t *testing.T) {
	rng := workload.Random(5)
	for range rounds(200) {
		w := newRandomWorld(t, rng)
		calls := rng.IntN(30)
		q := query{Starts: w.openCells(w.Map, 1), Goals: w.openCells(w.Map, 1), Avoid: func(c floors.Cell) bool {
			if calls--; calls == 0 {
				testkit.Must(0, w.Grids()[c.Floor].SetCost(c.At, 7))(t)
				w.edit(20)
				_, _ = w.Find(t.Context(), c, w.cell())
			}
			return false
		}}
		revision := w.Revision()
		var err error
		if w.oneIn(2) {
			_, err = w.FindQuery(t.Context(), q)
		} else {
			q.Goals = nil
			err = w.NewField().Build(t.Context(), q)
		}
		mayBeGeneric := strings.Contains(w.chars, "~") || slices.Contains(w.costs, 1e9) // which does not look for edits
		if w.Revision() != revision && err == nil && !mayBeGeneric {
			t.Fatalf("the edits went unnoticed\n%v", w)
		}
	}
}

func TestGoroutinesShareAMapAfterEdits(t *testing.T) {
	w := newRandomWorld(t, workload.Random(6))
	for range 20 {
		w.edit(10)
		var checks []func()
		for keys := range uint64(4) {
			m, p := w.For(keys), w.plain(keys)
			q := query{Starts: w.openCells(m, 1), Goals: w.openCells(m, 1), RecordEdges: true}
			want, wantErr := search.New(p).UCS(t.Context(), q)
			find := []func(context.Context, query) (result, error){m.FindQuery, search.New(m).AStar}[keys%2]
			checks = append(checks, func() {
				res, err := find(t.Context(), q)
				if fault := checkAnswer(p, q, res, err, want, wantErr); fault != nil {
					t.Error(fault)
				}
			})
		}
		var group sync.WaitGroup
		for _, check := range checks {
			group.Go(check)
		}
		group.Wait()
	}
}

func TestDoorsAndLinksKeepTheJumps(t *testing.T) {
	open := testkit.Must(grid.New(300, 300, grid.Rules{}))(t)
	m := testkit.Must(floors.New(open, open, open))(t)
	addStairs(t, m, on(0, 290, 10), on(1, 290, 10), 1)
	addStairs(t, m, on(1, 10, 290), on(2, 10, 290), 1)
	testkit.Must(0, m.Lock(on(1, 150, 150), 1))(t)
	for keys := range uint64(2) {
		if res := testkit.Must(m.For(keys).Find(t.Context(), on(0, 0, 0), on(2, 299, 299)))(t); res.Stats.Expanded > 40 {
			t.Errorf("with keys %d: %+v", keys, res.Stats)
		}
	}
}

func TestTheEstimateGuidesAmongLockedAndCountlessLinks(t *testing.T) {
	open := testkit.Must(grid.New(100, 100, grid.Rules{}))(t)
	m := testkit.Must(floors.New(open, open))(t)
	q := query{Starts: []floors.Cell{on(0, 10, 50)}, Goals: []floors.Cell{on(0, 90, 50)}}
	testkit.Must(0, m.AddLink(floors.Link{From: on(0, 0, 50), To: on(0, 90, 50), Cost: 100, Needs: 1}))(t)
	testkit.Must(0, m.AddLink(floors.Link{From: on(0, 5, 50), To: on(0, 90, 50), Needs: 1}))(t)
	if res := testkit.Must(m.AStar(t.Context(), q))(t); res.Stats.Expanded > 100 {
		t.Errorf("beside a locked teleporter: %+v", res.Stats)
	}

	m = testkit.Must(floors.New(open, open, open, open))(t)
	rng := workload.Random(9)
	for i := range 1200 {
		x, y := rng.IntN(100), rng.IntN(100)
		addStairs(t, m, on(i%3, x, y), on(i%3+1, x, y), 1)
	}
	q = query{Starts: []floors.Cell{on(0, 5, 50)}, Goals: []floors.Cell{on(3, 95, 50)}}
	if res := testkit.Must(m.AStar(t.Context(), q))(t); res.Stats.Expanded > 8000 {
		t.Errorf("among stairs: %+v", res.Stats)
	}
}

func TestAWarmFinderAndFieldAllocateNothing(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector allocates")
	}
	// The runtime fills caches of its own at random calls, so let it do that in another world first.
	rehearse, _ := editAndSearch(t)
	for range 500 {
		rehearse()
	}
	play, field := editAndSearch(t)
	if allocs := testing.AllocsPerRun(3, play); allocs != 0 || field.Err() != nil {
		t.Errorf("%v allocations, and %v", allocs, field.Err())
	}
}

// editAndSearch returns a few frames of a game in a new world, and the field that they update.
func editAndSearch(t *testing.T) (func(), *floors.Field) {
	m := drawn(t, "...../.@@@./.....", "...../.....").For(1)
	addStairs(t, m, on(0, 4, 2), on(1, 4, 1), 0)
	finder, field, ground := m.NewFinder(), m.NewField(), m.Grids()[0]
	jumping := query{Starts: []floors.Cell{{}}, Goals: []floors.Cell{on(1, 0, 0)}, RecordEdges: true, MaxExpanded: 2}
	avoiding := jumping
	avoiding.Avoid = func(c floors.Cell) bool { return c == on(1, 2, 0) }
	testkit.Must(0, field.Build(t.Context(), query{Starts: jumping.Goals}))(t)
	return func() {
		for needs := range uint64(3) {
			_ = m.Lock(on(0, 2, 0), needs)
			_ = ground.Set(image.Pt(0, 2), rune("@.."[needs]))
			_ = field.Update(t.Context())
			for _, q := range [...]query{jumping, avoiding} {
				for _, _ = finder.FindQuery(t.Context(), q); finder.Paused(); {
					_, _ = finder.Resume(t.Context(), 2)
				}
			}
		}
	}, field
}
