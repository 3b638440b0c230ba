package picture

import (
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/search"
)

// wantInDOT draws the path of one edge, and looks for a piece of text.
func wantInDOT[C search.Cost](t *testing.T, from string, cost C, want string) {
	t.Helper()
	g := search.FromMap(map[string][]search.Edge[string, C]{from: {{To: "goal", Cost: cost}}})
	var out strings.Builder
	if err := DOT(&out, g, []string{from, "goal"}, nil); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), want) {
		t.Errorf("no %s in\n%s", want, &out)
	}
}

func TestDOTKeepsJoiners(t *testing.T) {
	for _, name := range []string{"خرم\u200cآباد", "👩\u200d🚀", "a\u2060b"} {
		wantInDOT(t, name, 1, `"`+name+`"`)
	}
	wantInDOT(t, "a\u202eb", 1, `"a\\u202eb"`)
}

func TestDOTWritesWeightsInFull(t *testing.T) {
	wantInDOT(t, "a", 1234567.25, `" 1234567.25"`)
	wantInDOT(t, "a", 0.0000123456789, `" 0.0000123456789"`)
	wantInDOT(t, "a", float32(0.1), `" 0.1"`)
	wantInDOT(t, "a", uint64(math.MaxUint64), `" 18446744073709551615"`)
	wantInDOT(t, "a", time.Millisecond, `" 1000000"`)
}

func TestDOTRefusesNil(t *testing.T) {
	g := search.FromMap(map[string][]search.Edge[string, int]{"a": nil})
	for name, err := range map[string]error{
		"writer": DOT(nil, g, []string{"a"}, nil),
		"graph":  DOT[string, int](io.Discard, nil, []string{"a"}, nil),
		"path":   DOT(io.Discard, g, nil, nil),
	} {
		if err == nil {
			t.Errorf("a nil %s gave no error", name)
		}
	}
}

func TestDOTDrawsEachEdgeOfACycleOnce(t *testing.T) {
	g := search.FromMap(map[string][]search.Edge[string, int]{
		"A": {{To: "B", Cost: 1}, {To: "X", Cost: 4}},
		"B": {{To: "C", Cost: 2}},
		"C": {{To: "A", Cost: -5}},
	})
	var out strings.Builder
	if err := DOT(&out, g, []string{"A", "B", "C", "A"}, nil); err != nil {
		t.Fatal(err)
	}
	if edges := strings.Count(out.String(), "->"); edges != 4 {
		t.Errorf("%d edges in\n%s", edges, &out)
	}
}
