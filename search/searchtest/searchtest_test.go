package searchtest_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

type edge = search.Edge[int, float64]

// line is the numbers from 0 to 9 with steps both ways and every optional interface, all sound but for
// the fault that it is given.
type line struct {
	fault string
	calls int
}

func (g *line) AppendEdges(dst []edge, n int) []edge {
	edges := []edge{{To: min(n+1, 9), Cost: 1}, {To: max(n-1, 0), Cost: 1}}
	switch g.calls++; {
	case n != 5:
	case g.fault == "negative":
		edges[0].Cost = -1
	case g.fault == "unstable" && g.calls > 25:
		edges[0], edges[1] = edges[1], edges[0]
	case g.fault == "overwrites":
		dst = dst[:0]
	case g.fault == "one way":
		edges[0].Cost = 2
	}
	return append(dst, edges...)
}

func (g *line) NumberedEdges(dst []search.Edge[int32, float64], n int32) []search.Edge[int32, float64] {
	for _, e := range g.AppendEdges(nil, int(n)) {
		dst = append(dst, search.Edge[int32, float64]{To: int32(e.To), Cost: e.Cost})
	}
	if g.fault == "numbered" {
		return dst[:1]
	}
	return dst
}

func (g *line) Self() search.Graph[int, float64]    { return g }
func (g *line) Reverse() search.Graph[int, float64] { return g }
func (g *line) Number(n int) (int32, bool)          { return int32(n), true }
func (g *line) Node(number int32) int               { return int(number) }
func (g *line) Len() int                            { return map[bool]int{false: 10, true: 5}[g.fault == "short"] }
func (g *line) Separated(from, _ int) bool          { return g.fault == "separated" && from == 4 }

func (g *line) Validate(n int) error {
	return map[bool]error{true: errors.New("no")}[g.fault == "refuses" && n == 7]
}

func (g *line) TryAppendEdges(dst []edge, n int) ([]edge, error) {
	return g.AppendEdges(dst, n), map[bool]error{true: errors.New("no")}[g.fault == "fails"]
}

func (g *line) Estimate(from, goal int) float64 {
	if h, ok := map[string]float64{"too high": 7, "ragged": 0, "NaN": math.NaN()}[g.fault]; ok && from == 5 {
		return h
	}
	return math.Abs(float64(goal - from))
}

func TestFaultsAreFound(t *testing.T) {
	for fault, want := range map[string]string{
		"":           "",
		"negative":   "bad cost: the edge from 5 to 6 costs -1",
		"unstable":   "unstable edges: 5 had",
		"overwrites": "does not keep what is in dst",
		"one way":    "Reversible: the edge from 5 to 6 of cost 2",
		"numbered":   "NumberedEdges(0) gives",
		"short":      "Number(5) is 5",
		"separated":  "Separator: 4 and 9",
		"refuses":    "Validator: 7",
		"fails":      "Fallible: the edges of 0",
		"too high":   "inadmissible: the estimate for 5 is 7, but the path [5 6 7 8 9] costs 4",
		"ragged":     "inconsistent: toward [9], the estimate falls from 5 at 4 to 0 at 5",
		"NaN":        "the estimate for 5 toward [9] is NaN",
	} {
		err := searchtest.Check(&line{fault: fault}, search.Query[int, float64]{Starts: []int{0}, Goals: []int{9}}, nil)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", fault, err, want)
		}
	}
}

func TestWhatIsNoFault(t *testing.T) {
	q := search.Query[int, float64]{Starts: []int{0}}
	embedded := struct{ *line }{&line{fault: "numbered"}}
	endless := search.FromFunc(func(n int) []edge { return []edge{{To: n + 1, Cost: 0.1}} })
	toward := search.Query[int, float64]{Starts: []int{0}, IsGoal: func(n int) bool { return n == 70 }, Estimate: func(n int) float64 { return float64(70-n) / 10 }}
	if err := errors.Join(
		searchtest.Check(&line{fault: "ragged"}, q, &searchtest.Options{AllowInconsistent: true}),
		searchtest.Check(embedded, q, nil), searchtest.Check(endless, toward, nil),
	); err != nil {
		t.Error(err)
	}
}
