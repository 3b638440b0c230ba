package search_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/search"
)

func TestANodeTakesOnePlaceInTheBeam(t *testing.T) {
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"X": 1, "Y": 2}[n] }
	s := search.New(parse[int](t, "S>A, S>B, A>X, B>X, B>Y, X>Z, Y>G"))
	if res, err := s.Beam(t.Context(), q, 2); err != nil || !slices.Equal(res.Path, []string{"S", "B", "Y", "G"}) {
		t.Errorf("width 2: %v, %v", res.Path, err)
	}
	if _, err := s.Beam(t.Context(), q, 1); limitOf(err) != search.LimitWidth {
		t.Errorf("width 1: %v", err)
	}
	if _, err := s.Beam(t.Context(), q, 0); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("width 0: %v", err)
	}
}

func TestNarrowBeamsAreNeverWrong(t *testing.T) {
	rng := rand.New(rand.NewPCG(50, 50))
	found := 0
	for range 3000 {
		g := randomLists(rng, 30)
		q := randomQuery(rng, g)
		width := 1 + rng.IntN(3)
		perDepth := map[int]int{}
		q.Observer = func(v search.Visit[int, int]) { perDepth[v.Depth]++ }
		res, err := search.New(g.hashed()).Beam(t.Context(), q, width)
		for depth, count := range perDepth {
			if count > width && q.MaxCost == nil {
				t.Fatalf("%d nodes at depth %d of a beam of %d", count, depth, width)
			}
		}
		numbered, numberedErr := search.New(g).Beam(t.Context(), q, width)
		if !cmp.Equal(res.Path, numbered.Path) || limitOf(err) != limitOf(numberedErr) {
			t.Fatalf("numbering changes %v, %v to %v, %v", res.Path, err, numbered.Path, numberedErr)
		}
		if !errors.Is(err, search.ErrLimit) {
			checkAnswer(t, g, engine[int, int]{name: "Beam"}, q, res, err)
			found++
		}
	}
	if found < 1500 {
		t.Errorf("only %d beams were wide enough", found)
	}
}

func TestBeamMemoryDoesNotGrowWithBranching(t *testing.T) {
	const width, depth, branching = 10, 200, 100
	g := search.Unweighted(func(n [2]int) (next [][2]int) {
		for i := range branching {
			next = append(next, [2]int{n[0] + 1, (n[1]*branching + i) % 1_000_003})
		}
		return next
	})
	q := search.Query[[2]int, int]{Starts: [][2]int{{}}, IsGoal: func(n [2]int) bool { return n[0] == depth }}
	q.MaxMemory = 200 * width * (depth + branching)
	if res, err := search.New(g).Beam(t.Context(), q, width); err != nil || res.Cost != depth {
		t.Errorf("%+v, %v", res.Stats, err)
	}
}

func TestBeamForgetsTheNodesThatALimitCutsOff(t *testing.T) {
	const depth, branching = 500, 100
	g := search.FromFunc(func(n int) []search.Edge[int, int] {
		edges := []search.Edge[int, int]{{To: n + branching, Cost: 1}}
		for i := 1; i < branching; i++ {
			edges = append(edges, search.Edge[int, int]{To: n + i, Cost: 2 * depth})
		}
		return edges
	})
	q := between[int, int](0, depth*branching)
	q.MaxCost = new(depth)
	q.MaxMemory = 200 * (depth + branching)
	if res, err := search.New(g).Beam(t.Context(), q, 1); err != nil || res.Cost != depth {
		t.Errorf("%+v, %v", res.Stats, err)
	}
}

func TestWhatABeamKeeps(t *testing.T) {
	for _, c := range []struct {
		name, edges string
		weight      float64
		want        string
	}{
		{"the least total", "S>A 1, S>B 5, A>G 9, B>G 9", 0, "A"},
		{"the least weighted total", "S>A 1, S>B 5, A>G 9, B>G 9", 3, "B"},
		{"of equal totals, the least estimate", "S>A 1, S>B 3, A>G 9, B>G 9", 0, "B"},
		{"of equal totals in the other order", "S>B 3, S>A 1, A>G 9, B>G 9", 0, "B"},
	} {
		q := between[string, int]("S", "G")
		q.Estimate = func(n string) int { return map[string]int{"A": 3, "B": 1}[n] }
		q.Weight = c.weight
		res, err := search.New(parse[int](t, c.edges)).Beam(t.Context(), q, 1)
		if !slices.Equal(res.Path, []string{"S", c.want, "G"}) {
			t.Errorf("%s: %v, %v; want the path through %s", c.name, res.Path, err, c.want)
		}
	}
}

func TestABeamEndsAtTheCheapestGoalThatANodeLeadsTo(t *testing.T) {
	q := search.Query[string, int]{Starts: []string{"S"}, Goals: []string{"F", "G", "H"}}
	res, err := search.New(parse[int](t, "S>F 5, S>G 2, S>H 4")).Beam(t.Context(), q, 3)
	if err != nil || res.Cost != 2 {
		t.Errorf("%+v, %v; want the path to G", res, err)
	}
}
