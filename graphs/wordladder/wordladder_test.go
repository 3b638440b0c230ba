package wordladder_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

// agreesWithScan compares the index with a scan of the dictionary.
func agreesWithScan(t *testing.T, g *wordladder.Graph, edits bool) {
	t.Helper()
	for word := range g.Nodes() {
		var got, want []string
		for _, e := range g.AppendEdges(nil, word) {
			got = append(got, e.To)
		}
		for other := range g.Nodes() {
			if a, b := []rune(word), []rune(other); names.EditDistance(a, b) == 1 && (edits || len(a) == len(b)) {
				want = append(want, other)
			}
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("%s has the neighbours %v, want %v", word, got, want)
		}
	}
	if err := searchtest.Check(g, search.Query[string, int]{Starts: slices.Collect(g.Nodes())}, nil); err != nil {
		t.Fatal(err)
	}
}

func TestIndexAgreesWithScan(t *testing.T) {
	rng, letters := workload.Random(1), []rune("aäя字")
	for round := range 60 {
		words := make([]string, 1+rng.IntN(120))
		for i := range words {
			for range 1 + rng.IntN(5) {
				words[i] += string(letters[rng.IntN(2+round%3)])
			}
		}
		agreesWithScan(t, wordladder.New(words, &wordladder.Options{Edits: round%2 == 0}), round%2 == 0)
	}
}

func TestRead(t *testing.T) {
	files := testkit.Encodings("bär\nbar\n")
	files["untidy"] = strings.NewReader("# words\n  BA\u0308R\t\n\"Bar\";;\nbar\nb4r\ntwo words\n")
	for name, r := range files {
		g := testkit.Must(wordladder.Read(r, nil))(t)
		if res, err := search.AStar(t.Context(), g, " Ba\u0308r", "BAR", nil); g.Len() != 2 || !slices.Equal(res.Path, []string{"bär", "bar"}) {
			t.Errorf("%s: %d words, path %v, %v", name, g.Len(), res.Path, err)
		}
		if _, err := g.Find(t.Context(), "bar", "bart"); !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), `"bar"`) {
			t.Errorf("an unknown word gave %v", err)
		}
	}
	opts := new(wordladder.Options)
	opts.Limits.MaxNodes = 1
	for file, want := range map[string]string{"12\n34\n": "no words", "a\nb\n": "line 2: input too large"} {
		_, err := wordladder.Read(strings.NewReader(file), opts)
		testkit.WantRefusal(t, file, err, want)
	}
}

func TestSpellingDictionary(t *testing.T) {
	for file, want := range map[string][]string{
		"5\n\tA word on the licence\ncat\ncot/SM\ncog/12,7\tpo:noun\ndog po:noun\nkm\\/h/X\n": {"cat", "cot", "cog", "dog"},
		"# British\n\n1 # about\nCot/S\n": {"cot"},
		"cat\nand/or\n":                   {"cat"},
	} {
		g := testkit.Must(wordladder.Read(strings.NewReader(file), nil))(t)
		if got := slices.Collect(g.Nodes()); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", file, got, want)
		}
	}
}

func TestAccentsInAnyScript(t *testing.T) {
	g := wordladder.New([]string{"мои\u0306", "мот", "I\u0307z", "J\u030cz"}, nil)
	for _, pair := range [][2]string{{"МОЙ", "мот"}, {"İz", "ǰz"}} {
		if res, err := g.Find(t.Context(), pair[0], pair[1]); res.Cost != 1 {
			t.Errorf("%q: %d steps, %v", pair, res.Cost, err)
		}
	}
}

func TestFinalSigma(t *testing.T) {
	if err := wordladder.New([]string{"ΟΔΟΣ"}, nil).Validate("οδος"); err != nil {
		t.Error(err)
	}
}

// An index of patterns spelled out would take the square of a word's length.
func TestVeryLongWords(t *testing.T) {
	long := strings.Repeat("a", 300_000)
	g := wordladder.New([]string{long, long + "b", long + "c", "c" + long + "c"}, &wordladder.Options{Edits: true})
	if res, err := search.AStar(t.Context(), g, long+"b", "c"+long+"c", nil); res.Cost != 2 {
		t.Errorf("%d steps, %v", res.Cost, err)
	}
}

func TestSwedishLists(t *testing.T) {
	for _, name := range []string{"swedish-romaner.txt", "swedish-unfiltered.txt"} {
		if g := testkit.Must(wordladder.Read(testkit.Open(t, "lab/WordLadder/"+name), nil))(t); g.Len() != 75_740 {
			t.Errorf("%s has %d words", name, g.Len())
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("bär\nBar\nba\n", true)
	f.Fuzz(func(t *testing.T, file string, edits bool) {
		g, err := wordladder.Read(strings.NewReader(file), &wordladder.Options{Edits: edits, Limits: testkit.Small})
		if !testkit.Refused(t, err) && len(file) < 300 {
			agreesWithScan(t, g, edits)
		}
	})
}

func TestZeroGraphAndNilReader(t *testing.T) {
	for _, g := range []*wordladder.Graph{{}, wordladder.New(nil, nil)} {
		if _, err := g.Find(t.Context(), "cold", "warm"); !errors.Is(err, search.ErrBadNode) {
			t.Errorf("with no words: %v", err)
		}
	}
	_, err := wordladder.Read(nil, nil)
	testkit.WantRefusal(t, "a nil reader", err, "nil")
}
