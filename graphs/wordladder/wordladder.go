// Package wordladder is the graph of words that differ by one letter, in any
// alphabet. Every step costs 1.
//
// Words are trimmed and put in lower case, in the dictionary and in queries alike.
// An accented letter is one letter however it was typed, if Unicode has one character
// for it; any other combining mark is a letter of its own. An entry that is not made
// wholly of letters is left out.
//
// Building takes time and memory linear in the letters of the dictionary, and a
// word's neighbours then come from an index. A [Graph] is immutable, and safe for
// concurrent use.
package wordladder

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// Options choose the moves. A nil *Options is the same as the zero Options.
type Options struct {
	Edits  bool          // whether a step may also insert or delete a letter
	Limits graphs.Limits // for Read
}

// A Graph is a dictionary. The zero Graph has no words.
type Graph struct {
	words intern.Table[string]
	index index
	edits bool
}

// New returns the graph of the given words.
func New(words []string, opts *Options) *Graph {
	g := &Graph{edits: opts != nil && opts.Edits}
	for _, word := range words {
		g.add(word)
	}
	g.index = newIndex(&g.words, g.edits)
	return g
}

// normalize returns a word as the dictionary spells it.
func normalize(word string) string {
	word = names.Compose(strings.TrimSpace(word))
	if lower := strings.ToLower(word); lower != word {
		word = names.Compose(lower) // Some accented letters, such as ǰ, have no capital of one character.
	}
	if stem, ok := strings.CutSuffix(word, "σ"); ok && stem != "" {
		return stem + "ς" // Greek has another sigma for the end of a word.
	}
	return word
}

// isWord reports whether s is made wholly of letters and their marks.
func isWord(s string) bool {
	for i, r := range s {
		if unicode.IsLetter(r) {
			continue
		}
		if i == 0 || !unicode.IsMark(r) {
			return false
		}
	}
	return s != ""
}

func (g *Graph) add(entry string) {
	if word := normalize(entry); isWord(word) {
		g.words.Add(&word)
	}
}

// Find returns a shortest ladder, by bidirectional breadth-first search.
func (g *Graph) Find(ctx context.Context, start, goal string) (search.Result[string, int], error) {
	return search.BidirectionalBFS(ctx, g, start, goal)
}

// FindQuery is [Graph.Find] for any query. It runs A* if the query has a feature that
// bidirectional search lacks.
func (g *Graph) FindQuery(ctx context.Context, q search.Query[string, int]) (search.Result[string, int], error) {
	s := search.New(g)
	defer s.Release()
	if plain.FeaturesOf(&q).Only(plain.FewestEdges) {
		return s.BidirectionalBFS(ctx, q)
	}
	return s.AStar(ctx, q)
}

// Nodes yields the words in the order given.
func (g *Graph) Nodes() iter.Seq[string] { return intern.All(&g.words) }

// Len returns the number of words.
func (g *Graph) Len() int { return g.words.Len() }

// AppendEdges implements [search.Graph].
func (g *Graph) AppendEdges(dst []search.Edge[string, int], from string) []search.Edge[string, int] {
	number, ok := g.Number(from)
	if !ok {
		return dst
	}
	scratch := make([]search.Edge[int32, int], 0, 32)
	for _, e := range g.NumberedEdges(scratch, number) {
		dst = append(dst, search.Edge[string, int]{To: g.Node(e.To), Cost: 1})
	}
	return dst
}

// Self implements [search.Extended].
func (g *Graph) Self() search.Graph[string, int] { return g }

// Reverse implements [search.Reversible].
func (g *Graph) Reverse() search.Graph[string, int] { return g }

// Number implements [search.Numbered]. It ignores case, and spaces around the word.
func (g *Graph) Number(word string) (int32, bool) { return g.words.Find(normalize(word)) }

// Node implements [search.Numbered].
func (g *Graph) Node(number int32) string { return g.words.Key(number) }

// NumberedEdges implements [search.Numbered].
func (g *Graph) NumberedEdges(scratch []search.Edge[int32, int], from int32) []search.Edge[int32, int] {
	for _, group := range g.index.groups.at(from) {
		for _, word := range g.index.members.at(group) {
			if word != from {
				scratch = append(scratch, search.Edge[int32, int]{To: word, Cost: 1})
			}
		}
	}
	return scratch
}

// Validate implements [search.Validator], and suggests words near an unknown one.
func (g *Graph) Validate(word string) error {
	if _, ok := g.Number(word); ok {
		return nil
	}
	return fmt.Errorf("not in the dictionary%s", names.Suggest(word, g.Nodes()))
}

// Separated implements [search.Separator], in O(log n).
func (g *Graph) Separated(from, to string) bool {
	i, fromKnown := g.Number(from)
	j, toKnown := g.Number(to)
	return !fromKnown || !toKnown || g.index.components.Find(i) != g.index.components.Find(j)
}

// maxEditLetters bounds the quadratic time of the edit distance. For a longer goal, the
// estimate is the difference in length.
const maxEditLetters = 64

// Estimate implements [search.Estimator]: the Hamming distance, or with
// Options.Edits the edit distance.
func (g *Graph) Estimate(from, goal string) int {
	if !g.edits {
		return heuristic.Hamming[string, int](from, goal)
	}
	a, b := []rune(from), []rune(goal)
	if len(b) > maxEditLetters {
		return max(len(a)-len(b), len(b)-len(a))
	}
	return names.EditDistance(a, b)
}
