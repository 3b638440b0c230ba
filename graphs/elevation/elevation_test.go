package elevation_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

type pos = elevation.Pos

// byTheRule is the tie rule as plainly as it can be written: a list, of which the first least leaves.
func byTheRule(m *elevation.Map, start, goal pos, h search.Heuristic[pos, float64]) []pos {
	costs, paths := map[pos]float64{start: 0}, map[pos][]pos{start: {start}}
	for queue := []pos{start}; len(queue) > 0; {
		first := 0
		for i, p := range queue {
			if costs[p]+h(p, goal) < costs[queue[first]]+h(queue[first], goal) {
				first = i
			}
		}
		p := queue[first]
		if queue = slices.Delete(queue, first, first+1); p == goal {
			return paths[p]
		}
		for _, to := range []pos{{p.Row - 1, p.Col}, {p.Row + 1, p.Col}, {p.Row, p.Col - 1}, {p.Row, p.Col + 1}} {
			cost := costs[p] + 1 + max(0, m.Height(to)-m.Height(p))
			if old, seen := costs[to]; !math.IsInf(cost, 1) && (!seen || cost < old) {
				costs[to], paths[to] = cost, append(slices.Clone(paths[p]), to)
				queue = append(slices.DeleteFunc(queue, func(q pos) bool { return q == to }), to)
			}
		}
	}
	return nil
}

func TestPathsFollowTheTieRule(t *testing.T) {
	rng := workload.Random(1)
	for round := range 300 {
		rows, cols := 1+rng.IntN(20), 1+rng.IntN(20)
		heights := make([][]float64, rows)
		for r := range heights {
			for range cols {
				heights[r] = append(heights[r], []float64{1, 1, 1, 2, 2, 3, 12, elevation.Obstacle()}[rng.IntN(8)])
			}
		}
		start, goal := pos{1 + rng.IntN(rows), 1 + rng.IntN(cols)}, pos{1 + rng.IntN(rows), 1 + rng.IntN(cols)}
		heights[start.Row-1][start.Col-1], heights[goal.Row-1][goal.Col-1] = 1, 2
		m, q := testkit.Must(elevation.New(heights))(t), elevation.Query(start, goal)
		for _, q.Heuristic = range []search.Heuristic[pos, float64]{func(_, _ pos) float64 { return 0 }, elevation.Manhattan, elevation.Euclidean} {
			res, _ := m.FindQuery(t.Context(), q)
			if want := byTheRule(m, start, goal, q.Heuristic); !slices.Equal(res.Path, want) {
				t.Fatalf("got\n%swant\n%s", m.Draw(res.Path), m.Draw(want))
			}
			if err := searchtest.Check(m, q, &searchtest.Options{MaxNodes: 1 + round%40}); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestRead(t *testing.T) {
	const clean = "1 2 X\n4 5 6\n"
	files := testkit.Encodings("2 3\n1 1\n2 3\n" + clean)
	for _, s := range []string{clean, "12X\n456\n", "#size 2 3\n# rows, columns\n" + clean, "1,2,x,\n\n4, 5, 6,\n", "2;3;\n1;1;\n2;3;\n1;2;X\n4;5;6\n;;\n", "2 3\n1 1\n2 3\n12X\n456", "1\t2\tX \n4  5 6"} {
		files[s] = strings.NewReader(s)
	}
	for name, r := range files {
		if m, err := elevation.Read(r, nil); err != nil || m.Draw(nil) != clean {
			t.Errorf("%q: %v", name, err)
		}
	}
	for file, want := range map[string]string{
		"10 -3 250\n": "10 -3 250\n", "1,5;2\n": "1.5 2\n", "2 1\n1 1\n2 1\n12\n34\n": "12\n34\n",
		"1 2\n3 4\n5 6\n7 8\n": "1 2\n3 4\n5 6\n7 8\n", "1 2\n1 1\n1 2\n7 8\n": "7 8\n",
	} {
		if m, err := elevation.Read(strings.NewReader(file), nil); err != nil || m.Draw(nil) != want {
			t.Errorf("%q: %v", file, err)
		}
	}
	if m, err := elevation.Read(strings.NewReader("2 2\n1 1\n1 2\n"), &elevation.Options{Header: graphs.WithoutHeader}); err != nil || m.Len() != 6 {
		t.Errorf("with no header: %v", err)
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"": "no map", "1 2 3\n4 5\n": "line 2: this row has 2 cells", "1 2 3\n4 ? 6\n": "line 2, column 3", "1,,3\n": "column 3",
		"1 2 3\n# 5 6\n": "line 2, column 1", "9\t\t1\n1\t1\n": "line 1", "1 2\n1 1\n4 2\n1 1\n": "line 3: 4,2 is off a map",
		"1,1\n#N/A,X\n": `line 2, column 1: "#N/A" is neither`, "1 1\n#DIV/0! 2\n": "line 2", "1;1;1\n#err;2;X\n": "line 2",
		"P2\n2 1\n255\n0 9\n": "a PGM image",
		"1 NaN 3\n":           "neither a height", "1 inf 3\n": "neither a height", "\"\"\n0\n": `line 1, column 1: "" is neither`,
		"2 3\n1 1\n2 3\n1 2 3\n":       "line 1: the header declares 2 rows of 3 cells, but the file has 1 rows",
		"1 3\n1 1\n1 3\n1 2 3 4\n":     "4 cells on line 4",
		"1 3\n1 1\n2 3\n1 2 3\n":       "line 3: 2,3 is off a map",
		"99999 99999\n1 1\n2 2\n1 2 3": "MaxCells",
	} {
		_, err := elevation.Read(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
	for _, heights := range [][][]float64{nil, {{1}, {1, 2}}, {{math.NaN()}}} {
		if _, err := elevation.New(heights); err == nil {
			t.Errorf("%v was accepted", heights)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("2 3\n1 1\n2 3\n1 20 X\n4 5 6\n")
	f.Add("1,5;2\n3;X\n")
	f.Add("\"\r0")
	f.Fuzz(func(t *testing.T, file string) {
		m, err := elevation.Read(strings.NewReader(file), &elevation.Options{Limits: testkit.Small})
		if testkit.Refused(t, err) {
			return
		}
		rows, cols := m.Size()
		if res, err := m.Find(t.Context(), pos{1, 1}, pos{rows, cols}); err == nil {
			testkit.CheckPath(t, m, pos{1, 1}, pos{rows, cols}, res)
		}
		if cells := len(strings.Fields(m.Draw(nil))); cells != rows*cols {
			t.Errorf("%d cells in a map of %d by %d", cells, rows, cols)
		}
	})
}

func TestZeroMapAndNilReader(t *testing.T) {
	corner := elevation.Pos{Row: 1, Col: 1}
	if _, err := new(elevation.Map).Find(t.Context(), corner, corner); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("on the zero Map: %v", err)
	}
	_, err := elevation.Read(nil, nil)
	testkit.WantRefusal(t, "a nil reader", err, "nil")
}
