package search_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
	"github.com/pathfinder/pathfinder/search/replan"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

func itself(n int) int { return n }

// counting leads from each number to the next.
var counting = search.Unweighted(func(n int) []int { return []int{n + 1} })

func TestWithNumbersChangesNoAnswer(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 27))
		g := randomLists(rng, 12)
		numbered := search.WithNumbers(g.hashed(), 300, func(n int) int { return 290 - 7*n }, func(i int) int { return (290 - i) / 7 })
		q := search.Query[int, int]{Starts: g.pick(rng, 2), Goals: g.pick(rng, 2), RecordEdges: true}
		if err := searchtest.Check(numbered, q, nil); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var group sync.WaitGroup
		for _, e := range engines[int, int]() {
			group.Go(func() {
				got, err := e.run(search.New(numbered), t.Context(), q)
				want, wantErr := e.run(search.New(g.hashed()), t.Context(), q)
				got.Stats = want.Stats
				if !reflect.DeepEqual(got, want) || !errors.Is(err, wantErr) {
					t.Errorf("seed %d, %s: %v, %v, want %v, %v", seed, e.name, got, err, want, wantErr)
				}
			})
		}
		group.Wait()
	}
}

func TestWithNumbersHashesNothing(t *testing.T) {
	hashed := testkit.Must(search.UCS(t.Context(), counting, 0, 50_000))(t)
	numbered := testkit.Must(search.UCS(t.Context(), search.WithNumbers(counting, 50_001, itself, itself), 0, 50_000))(t)
	if numbered.Stats.PeakMemory > hashed.Stats.PeakMemory/2 {
		t.Errorf("it takes %d bytes, and %d when hashed", numbered.Stats.PeakMemory, hashed.Stats.PeakMemory)
	}
}

func TestWithNumbersHashesIfItsArraysWouldNotFit(t *testing.T) {
	const size = 100_000_000
	leaps := search.Unweighted(func(n int) []int { return []int{(n + 1_000_003) % size} })
	q := between[int, int](0, 1)
	q.MaxMemory = 1 << 20
	var err error
	bytes := testkit.Allocated(func() { _, err = search.New(search.WithNumbers(leaps, size, itself, itself)).UCS(t.Context(), q) })
	if !errors.Is(err, search.ErrLimit) || bytes > 8<<20 {
		t.Errorf("it allocates %d bytes, and gives %v", bytes, err)
	}
}

func TestWithNumbersCountsBothDirections(t *testing.T) {
	const size = 1_000_000
	ring := search.Unweighted(func(n int) []int { return []int{(n + 1) % size, (n + size - 1) % size} })
	calls := 0
	node := func(i int) int { calls++; return i }
	s := search.New(search.WithNumbers(search.WithReverse(ring, ring), size, itself, node))
	for bytesEach, isHashed := range map[int64]bool{20: true, 40: false} {
		q := between[int, int](0, 1000)
		q.MaxMemory = bytesEach * size
		calls = 0
		if _, err := s.BidirectionalUCS(t.Context(), q); err != nil || calls < 100 != isHashed {
			t.Errorf("with %d bytes a number, node is called %d times: %v", bytesEach, calls, err)
		}
	}
}

func TestWithNumbersNumbersTheReverse(t *testing.T) {
	// The search from the goal alone meets the node 9, which has no number.
	fork := search.Unweighted(func(n int) []int { return [][]int{{1, 3}, {2}, {}, {}}[n] })
	back := search.Unweighted(func(n int) []int { return map[int][]int{2: {9, 1}, 1: {0}}[n] })
	g := search.WithNumbers(search.WithReverse(fork, back), 4, itself, itself)
	if _, err := search.BidirectionalUCS(t.Context(), g, 0, 2); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("got %v", err)
	}
	g = search.WithNumbers(search.WithReverse(fork, nil), 4, itself, itself)
	if _, err := search.BidirectionalUCS(t.Context(), g, 0, 2); err == nil || !strings.Contains(err.Error(), "reverse is nil") {
		t.Errorf("a nil reverse gives %v", err)
	}
}

func TestWithNumbersNamesANodeOutOfRange(t *testing.T) {
	wantBadNode := func(err error, want string) {
		t.Helper()
		if !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ErrBadNode with %q", err, want)
		}
	}
	for _, size := range []int{10, math.MaxInt32} { // the second is too large for arrays
		for _, bad := range []int{-1, size, math.MinInt} {
			number := func(n int) int {
				if n == 3 {
					return bad
				}
				return n
			}
			path := search.Unweighted(func(n int) []int { return []int{min(n+1, 9), max(n-1, 0)} })
			g := search.WithNumbers(search.WithReverse(path, path), size, number, itself)
			want := fmt.Sprintf("3: its number, %d, is out of range", bad)
			for _, e := range allEngines[int, int]() {
				for _, ends := range [][2]int{{0, 9}, {3, 9}, {0, 3}} {
					_, err := e.run(search.New(g), t.Context(), between[int, int](ends[0], ends[1]))
					wantBadNode(err, want)
				}
			}
			_, err := agents.Solve(t.Context(), g, []agents.Agent[int]{{Start: 0, Goal: 9}}, nil)
			wantBadNode(err, want)
			_, err = replan.New(g.(search.Reversible[int, int]), 9, nil).Find(t.Context(), 0)
			wantBadNode(err, want)
			if edges := g.NumberedEdges(nil, 2); len(edges) != 1 || edges[0].To != 1 {
				t.Errorf("NumberedEdges gives %v", edges)
			}
		}
	}
}

func TestWithNumbersRefusesBadArguments(t *testing.T) {
	graphs := []search.Graph[int, int]{
		search.WithNumbers[int, int](nil, 5, itself, itself),
		search.WithNumbers(counting, 5, nil, itself),
		search.WithNumbers(counting, 5, itself, nil),
		search.WithNumbers(counting, -1, itself, itself),
	}
	if math.MaxInt > math.MaxInt32 {
		graphs = append(graphs, search.WithNumbers(counting, math.MaxInt, itself, itself))
	}
	for i, g := range graphs {
		if _, err := search.BFS(t.Context(), g, 0, 1); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("graph %d gives %v", i, err)
		}
		if size := g.(search.Numbered[int, int]).Len(); size != 0 {
			t.Errorf("graph %d has %d numbers", i, size)
		}
		if err := searchtest.Check(g, between[int, int](0, 1), &searchtest.Options{MaxNodes: 3}); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("Check of graph %d gives %v", i, err)
		}
	}
}

func TestWithNumbersFindsFunctionsThatDisagree(t *testing.T) {
	ring := search.Unweighted(func(n int) []int { return []int{(n + 1) % 8} })
	swapped := func(i int) int { return [8]int{0, 1, 2, 3, 5, 4, 6, 7}[i] }
	merged := func(n int) int { return min(n, 6) }
	for want, g := range map[string]search.Graph[int, int]{
		"4 is in reach, but is refused: its number, 4, is that of 5":    search.WithNumbers(ring, 8, itself, swapped),
		"7 is in reach, but is refused: its number, 6, is that of 6":    search.WithNumbers(ring, 8, merged, itself),
		"7 is in reach, but is refused: its number, 7, is out of range": search.WithNumbers(ring, 7, itself, itself),
	} {
		if err := searchtest.Check(g, between[int, int](0, 1), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := search.BFS(t.Context(), search.WithNumbers(ring, 8, merged, itself), 0, 7); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("a goal with the number of another node gives %v", err)
	}
}

func TestWithNumbersKeepsTheTraitsOfAGrid(t *testing.T) {
	ctx := t.Context()
	inner := testkit.Must(grid.Read(strings.NewReader(".....@.\n.....@.\n.....@.\n"), nil))(t)
	g := search.WithNumbers(inner, 21, func(p image.Point) int { return 7*p.Y + p.X }, func(i int) image.Point { return image.Pt(i%7, i/7) })
	start, goal := image.Pt(0, 1), image.Pt(4, 1)
	q := between[image.Point, float64](start, goal)
	if err := searchtest.Check(g, q, nil); err != nil {
		t.Error(err)
	}
	if res, err := search.AStar(ctx, g, start, goal, nil); err != nil || res.Stats.Expanded != 4 {
		t.Errorf("its estimate: %+v, %v", res.Stats, err)
	}
	if h := g.(search.Estimator[image.Point, float64]).Estimate(start, goal); h != 4 {
		t.Errorf("Estimate gives %v", h)
	}
	if res, err := search.BidirectionalUCS(ctx, g, start, goal); err != nil || res.Cost != 4 {
		t.Errorf("its reverse: %v, %v", res, err)
	}
	if _, err := search.UCS(ctx, g, start, image.Pt(5, 1)); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("a wall: %v", err)
	}
	island := image.Pt(6, 1)
	res, err := search.UCS(ctx, g, start, island)
	if !errors.Is(err, search.ErrNoPath) || res.Stats.Expanded > 0 || !g.(search.Separator[image.Point, float64]).Separated(start, island) {
		t.Errorf("an island: %+v, %v", res.Stats, err)
	}

	s := search.New(g)
	q.MaxExpanded = 1
	if _, err := s.UCS(ctx, q); !errors.Is(err, search.ErrLimit) {
		t.Fatal(err)
	}
	if err := inner.Set(image.Pt(2, 1), '@'); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Resume(ctx, 0); !errors.Is(err, search.ErrChanged) || g.(search.Editable[image.Point, float64]).Revision() != inner.Revision() {
		t.Errorf("after an edit: %v", err)
	}
}

func TestWithNumbersKeepsOtherTraits(t *testing.T) {
	ctx := t.Context()
	broken := errors.New("broken")
	failing := search.FromFallible(func(int) ([]search.Edge[int, int], error) { return nil, broken })
	if _, err := search.UCS(ctx, search.WithNumbers(failing, 2, itself, itself), 0, 1); !errors.Is(err, broken) {
		t.Errorf("a Fallible graph gives %v", err)
	}

	negative := testkit.Must(adjacency.Read[int](strings.NewReader("a b 1\nb c -1\n"), &adjacency.Options{AllowNegative: true}))(t)
	signed := search.WithNumbers(negative, 3, func(n string) int { return int(n[0] - 'a') }, func(i int) string { return "abc"[i : i+1] })
	if _, err := search.UCS(ctx, signed, "a", "b"); !errors.Is(err, search.ErrBadCost) || signed.(search.Signed[string, int]).CheckNonNegative() == nil {
		t.Errorf("a Signed graph gives %v", err)
	}

	words := testkit.Must(wordladder.Read(strings.NewReader("a\nb\n"), nil))(t)
	spelled := search.WithNumbers(words, 2, func(n string) int { return int(n[0] - 'a') }, func(i int) string { return "ab"[i : i+1] })
	if res, err := search.BFS(ctx, spelled, "A", "B"); err != nil || res.Path[0] != "a" {
		t.Errorf("other spellings give %v, %v", res, err)
	}

	oneWay := search.WithNumbers(counting, 5, itself, itself)
	_, isReversible := oneWay.(search.Reversible[int, int])
	if _, err := search.BidirectionalBFS(ctx, oneWay, 0, 1); !errors.Is(err, search.ErrBadQuery) || isReversible {
		t.Errorf("a graph with no reverse gives %v", err)
	}
}
