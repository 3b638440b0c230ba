package pathfinder_test

import (
	"context"
	"flag"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

var update = flag.Bool("update", false, "rewrite testdata/pinned.txt")

// TestPinnedAnswers holds each engine to its path and its work on the samples. A line marked FIFO
// may never change its path; the others may change only on purpose.
func TestPinnedAnswers(t *testing.T) {
	const pinned = "testdata/pinned.txt"
	if *update {
		if err := os.WriteFile(pinned, []byte(answersOnSamples(t, t.Context())), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want := string(testkit.Must(os.ReadFile(pinned))(t))
	for name, ctx := range map[string]context.Context{"can": t.Context(), "cannot": context.Background()} {
		if diff := cmp.Diff(want, answersOnSamples(t, ctx)); diff != "" {
			t.Errorf("with a context that %s be cancelled:\n%s", name, diff)
		}
	}
}

func answersOnSamples(t *testing.T, ctx context.Context) string {
	sample := func(name string) *strings.Reader {
		return strings.NewReader(string(testkit.Must(os.ReadFile("samples/" + name))(t)))
	}
	towns := testkit.Must(adjacency.Read[float64](sample("towns.txt"), nil))(t)
	words := testkit.Must(wordladder.Read(sample("words.txt"), nil))(t)
	maze := testkit.Must(grid.Read(sample("maze.txt"), nil))(t)
	cave := testkit.Must(grid.Read(sample("cave.map"), nil))(t)
	return answers(t, ctx, "towns", towns, "Ashford", "Mill End") +
		answers(t, ctx, "words", words, "cat", "dog") +
		answers(t, ctx, "maze", maze, image.Pt(1, 1), image.Pt(29, 9)) +
		answers(t, ctx, "cave", cave, image.Pt(4, 36), image.Pt(60, 6))
}

func answers[N comparable, C search.Cost](t *testing.T, ctx context.Context, name string, g search.Graph[N, C], start, goal N) string {
	var out strings.Builder
	s := search.New(g)
	for _, e := range []struct {
		name string
		find func(context.Context, search.Query[N, C]) (search.Result[N, C], error)
	}{
		{"BFS", s.BFS}, {"DFS", s.DFS}, {"IterativeDeepening", s.IterativeDeepening}, {"IDAStar", s.IDAStar},
		{"UCS", s.UCS}, {"UCS FIFO", s.UCS}, {"AStar", s.AStar}, {"AStar FIFO", s.AStar}, {"Greedy", s.Greedy}, {"Greedy FIFO", s.Greedy},
		{"BidirectionalBFS", s.BidirectionalBFS}, {"BidirectionalUCS", s.BidirectionalUCS}, {"RandomWalk", s.RandomWalk},
	} {
		q := plain.Between[N, C](start, goal)
		q.FIFO = strings.HasSuffix(e.name, "FIFO")
		res := testkit.Must(e.find(ctx, q))(t)
		fmt.Fprintf(&out, "%s %s: cost %.6g, %d expanded, %d generated", name, e.name, float64(res.Cost), res.Stats.Expanded, res.Stats.Generated)
		if len(res.Path) < 100 {
			fmt.Fprint(&out, ", ", res.Path)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
