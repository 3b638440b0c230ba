package floors_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

// checkPath returns an error unless res is a path that q allows, with the right costs and edges.
func checkPath(p plainWorld, q query, res result) error {
	last := len(res.Path) - 1
	if !slices.Contains(q.Starts, res.Path[0]) || !slices.Contains(q.Goals, res.Path[last]) || res.Cost != res.Costs[last] {
		return errors.New("the ends are wrong")
	}
	for i, to := range res.Path[1:] {
		e := p.AppendEdges(nil, res.Path[i])[res.Edges[i]]
		if e.To != to || res.Costs[i]+e.Cost != res.Costs[i+1] || q.Avoid != nil && q.Avoid(to) {
			return fmt.Errorf("step %d is wrong", i)
		}
	}
	return nil
}

// checkAnswer returns an error unless an answer is as good as that of UCS on the plain world.
func checkAnswer(p plainWorld, q query, res result, err error, want result, wantErr error) error {
	isShut := func(c floors.Cell) bool { return !p.isOpen(c) || q.Avoid != nil && q.Avoid(c) }
	switch {
	case slices.ContainsFunc(q.Starts, isShut) || slices.ContainsFunc(q.Goals, isShut):
		if !errors.Is(err, search.ErrBadNode) {
			return errors.New("a bad end was accepted")
		}
	case wantErr != nil:
		if !errors.Is(err, search.ErrNoPath) && (q.MaxCost == nil || !errors.Is(err, search.ErrLimit)) {
			return errors.New("the outcome differs")
		}
	case err != nil, !nearlyEqual(res.Cost, want.Cost) && (res.Cost < want.Cost || res.Cost > q.Weight*want.Cost):
		return errors.New("the cost is wrong")
	default:
		return checkPath(p, q, res)
	}
	return nil
}

func inSlices(f *floors.Finder, slice int) func(context.Context, query) (result, error) {
	return func(ctx context.Context, q query) (result, error) {
		q.MaxExpanded = slice
		res, err := f.FindQuery(ctx, q)
		for f.Paused() {
			res, err = f.Resume(ctx, slice)
		}
		return res, err
	}
}

func TestSearchesAgreeWithAPlainWorld(t *testing.T) {
	rng := workload.Random(1)
	for range rounds(400) {
		w := newRandomWorld(t, rng)
		for range 6 {
			w.edit(rng.IntN(4))
			keys := w.keys()
			m, p := w.For(keys), w.plain(keys)
			q := w.options(m)
			q.Goals = w.openCells(m, []int{1, 1, 1, 2, 8, 150}[rng.IntN(6)])
			q.RecordEdges = true
			if q.Avoid != nil && len(q.Goals) > 1 {
				q.Goals = append(slices.DeleteFunc(q.Goals[1:], q.Avoid), q.Goals[0])
			}
			want, wantErr := search.New(p).UCS(t.Context(), q)
			if w.oneIn(8) {
				q.Weight = 2
			}
			for name, find := range map[string]func(context.Context, query) (result, error){
				"jumps": m.Jump, "A*": m.AStar, "slices": inSlices(m.NewFinder(), 1+rng.IntN(20)), "generic": search.New(m).AStar,
			} {
				res, err := find(t.Context(), q)
				if fault := checkAnswer(p, q, res, err, want, wantErr); fault != nil {
					t.Fatalf("%s: %v:\n%v, %v\nwant %v, %v\n%+v with keys %d\n%v", name, fault, res, err, want, wantErr, q, keys, w)
				}
				if errors.Is(wantErr, search.ErrNoPath) && q.Avoid == nil && res.Stats.Expanded > 0 {
					t.Fatalf("%s searched for a goal that is cut off: %+v\n%+v with keys %d\n%v", name, res.Stats, q, keys, w)
				}
			}
		}
	}
}

func TestClosestEndsNearestToAGoalThatIsOutOfReach(t *testing.T) {
	rng := workload.Random(7)
	for range rounds(300) {
		w := newRandomWorld(t, rng)
		if strings.Contains(w.chars, "~") || slices.Contains(w.costs, 1e9) { // which may need the generic engine
			continue
		}
		keys := w.keys()
		m, p := w.For(keys), w.plain(keys)
		start, goal := w.openCells(m, 1)[0], w.cell()
		if !p.isOpen(start) {
			continue
		}
		tree := testkit.Must(search.New(p).Tree(t.Context(), query{Starts: []floors.Cell{start}}))(t)
		rank := func(c floors.Cell) float64 {
			gap := w.grids[c.Floor].Estimate(c.At, goal.At)
			if c.Floor != goal.Floor {
				gap += 1e6
			}
			return gap
		}
		want := search.Visit[floors.Cell, float64]{Node: start}
		for v := range tree.All() { // cheapest first
			if rank(v.Node) < rank(want.Node) {
				want = v
			}
		}
		q := query{Starts: []floors.Cell{start}, Goals: []floors.Cell{goal}, Closest: true}
		res, err := inSlices(m.NewFinder(), 1+rng.IntN(20))(t.Context(), q)
		if end := res.Path[len(res.Path)-1]; (err == nil) != (want.Node == goal) || rank(end) != rank(want.Node) || res.Cost > want.Cost+1e-6 {
			t.Fatalf("from %v to %v: %v, %v; want %v\n%v", start, goal, res, err, want, w)
		}
	}
}

func TestTheGraphAgreesWithAPlainWorld(t *testing.T) {
	rng := workload.Random(2)
	for range rounds(100) {
		w := newRandomWorld(t, rng)
		keys := w.keys()
		m, p := w.For(keys), w.plain(keys)
		ends := w.openCells(m, 2)
		tree := testkit.Must(search.New(p).Tree(t.Context(), query{Starts: ends[:1]}))(t)
		for _, c := range p.cells() {
			edges := p.AppendEdges(nil, c)
			_, reached := tree.At(c)
			other := w.busyCell()
			switch {
			case !slices.Equal(m.AppendEdges(nil, c), edges), (m.Validate(c) == nil) != p.isOpen(c):
				t.Fatalf("%v has the edges %v, want %v\n%v", c, m.AppendEdges(nil, c), edges, w)
			case m.Separated(ends[0], c) == (reached && p.isOpen(c)):
				t.Fatalf("Separated(%v, %v) is wrong with keys %d\n%v", ends[0], c, keys, w)
			case m.CanStep(c, other) != slices.ContainsFunc(edges, func(e edge) bool { return e.To == other }):
				t.Fatalf("CanStep(%v, %v) is wrong\n%v", c, other, w)
			}
			for _, e := range edges {
				if here := m.Estimate(c, ends[1]); here > (e.Cost+m.Estimate(e.To, ends[1]))*(1+1e-12) || !m.CanStep(c, e.To) {
					t.Fatalf("the estimate to %v falls too far from %v to %v, or that is no step\n%v", ends[1], c, e.To, w)
				}
			}
		}
		if p.isOpen(ends[0]) {
			if err := searchtest.Check(m, query{Starts: ends[:1]}, nil); err != nil {
				t.Fatalf("%v\n%v", err, w)
			}
		}
	}
}

// checkField returns an error unless a field has the costs of a plain search, and steps that add up to them.
// A paused field may lack some.
func checkField(ctx context.Context, p plainWorld, q query, f *floors.Field) error {
	open := query{MaxCost: q.MaxCost, Avoid: q.Avoid}
	for i, target := range q.Starts {
		if p.isOpen(target) {
			open.Starts = append(open.Starts, target)
			open.StartCosts = append(open.StartCosts, q.StartCosts[min(i, len(q.StartCosts)):min(i+1, len(q.StartCosts))]...)
		}
	}
	if len(open.Starts) == 0 {
		return nil
	}
	tree, err := search.New(p.turned()).Tree(ctx, open)
	if err != nil || f.Err() != nil && !f.Paused() {
		return errors.Join(err, f.Err())
	}
	for _, c := range p.cells() {
		cost := f.Cost(c)
		want, reached := tree.At(c)
		next, moves := f.Next(c)
		addsUp := func(e edge) bool { return e.To == next && nearlyEqual(e.Cost+f.Cost(next), cost) }
		switch {
		case math.IsInf(cost, 1) && !moves && (!reached || f.Paused()):
		case !reached || !nearlyEqual(cost, want.Cost):
			return fmt.Errorf("%v costs %v, want %v", c, cost, want.Cost)
		case !moves && !slices.Contains(q.Starts, c), moves && !slices.ContainsFunc(p.AppendEdges(nil, c), addsUp):
			return fmt.Errorf("%v leads to %v", c, next)
		}
	}
	return nil
}

func TestFieldsFollowEveryKindOfEdit(t *testing.T) {
	rng := workload.Random(3)
	for range rounds(150) {
		w := newRandomWorld(t, rng)
		keys := w.keys()
		m := w.For(keys)
		q := w.options(m)
		q.MaxExpanded = rng.IntN(2) * (1 + rng.IntN(300))
		field := m.NewField()
		field.SkipBlocked = true
		_ = field.Build(t.Context(), q) // checkField reads the error
		for range 12 {
			for field.Paused() && !w.oneIn(4) {
				_ = field.Resume(t.Context(), q.MaxExpanded)
			}
			if err := checkField(t.Context(), w.plain(keys), q, field); err != nil {
				t.Fatalf("%v\n%+v with keys %d\n%v", err, q, keys, w)
			}
			w.edit(1 + rng.IntN(3))
			_ = field.Update(t.Context())
		}
	}
}

func TestAPausedFieldShowsOnlyFinalCostsAmongCheapLinks(t *testing.T) {
	rng := workload.Random(8)
	for round := range rounds(40) {
		w := &randomWorld{t: t, rng: rng, grids: []*grid.Grid{testkit.Must(grid.New(7, 7, grid.Rules{}))(t)}}
		w.Map = testkit.Must(floors.New(w.grids...))(t)
		for range 15 {
			w.links = append(w.links, floors.Link{From: w.cell(), To: w.cell(), Cost: 0.05 * float64(round%2)})
			testkit.Must(0, w.AddLink(w.links[len(w.links)-1]))(t)
		}
		q, field := query{Starts: []floors.Cell{w.cell()}, MaxExpanded: 1}, w.NewField()
		for _ = field.Build(t.Context(), q); field.Paused(); _ = field.Resume(t.Context(), 1) {
			testkit.Must(0, checkField(t.Context(), w.plain(0), q, field))(t)
		}
	}
}
