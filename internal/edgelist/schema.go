package edgelist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// The three columns of an edge list, as indexes.
const (
	fromColumn = iota
	toColumn
	weightColumn
)

// none is the index of a column that a table does not have.
const none = -1

// A schema describes the three columns that a reader wants. The last is numeric.
type schema struct {
	words    [3][]string // that a header may use for each, with the plainest first
	names    int         // how many hold the names of nodes
	required int         // how many must be filled
	// Two columns, from pair on, could be taken for each other. hints match parts of their names.
	pair  int
	hints [2]*regexp.Regexp
	// amend applies the conventions of particular tools to the columns that the words found.
	// It reports whether that settles any ambiguity.
	amend func(h header, at *[3]int) (settled bool)
	// checkShape, if set, may refuse a table that neither a header nor the options explain.
	checkShape  func(sample []table.Row, comments []text.Line) error
	otherShapes string // ends the error for a row of the wrong width
}

var edgeSchema = schema{
	words: [3][]string{
		{"from", "source", "src", "start", "origin", "fromnode", "fromnodeid", "fromid", "sourceid", "sourcenode", "srcnid", "node1", "city1", "från"},
		{"to", "target", "dst", "dest", "destination", "end", "tonode", "tonodeid", "toid", "targetid", "targetnode", "dstnid", "node2", "city2", "till"},
		{"weight", "cost", "distance", "dist", "length", "km", "miles", "time", "minutes", "seconds", "value"},
	},
	names:    2,
	required: 2,
	hints: [2]*regexp.Regexp{
		regexp.MustCompile(`\b(from|start|source|src|orig|origin|departure)(id|city|node)?\b`),
		regexp.MustCompile(`\b(to|end|target|dst|dest|destination|arrival)(id|city|node)?\b`),
	},
	amend:       amendEdgeColumns,
	checkShape:  refuseOtherShapes,
	otherShapes: "; an adjacency list or an adjacency matrix is not read",
}

// notWeights are the words for columns that may hold numbers, but not costs.
var notWeights = []string{"id", "key", "type", "sign", "relationship", "timestamp", "unixts", "ts", "date", "year"}

// remarks are the words for columns that a wide table may have beside its edges.
var remarks = []string{"", "label", "name", "kind", "timeset", "interval", "oneway", "note", "comment"}

// word returns a header's cell as a schema would list it.
func word(cell string) string {
	cell, _, _ = strings.Cut(cell, "(") // "Distance (km)"
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}

// locate returns the index in a header of each column, or none. Of several cells that could be
// one column, only one with its plainest word counts; with none such, ambiguous is true.
func (s *schema) locate(h header) (at [3]int, ambiguous bool) {
	for column, words := range s.words {
		at[column] = slices.Index(h.words, words[0])
		if at[column] == none {
			fits := func(word string) bool { return slices.Contains(words, word) }
			at[column] = slices.IndexFunc(h.words, fits)
			ambiguous = ambiguous || slices.ContainsFunc(h.words[at[column]+1:], fits)
		}
	}
	settled := s.amend(h, &at)
	return at, ambiguous && !settled
}

// knows reports whether cells are words, among which are those for the first two columns.
func (s *schema) knows(cells []string) bool {
	at, _ := s.locate(newHeader(cells))
	return at[0] != none && at[1] != none && !hasNumber(cells)
}

// wordPart matches a word within a name such as dest_city or DestCity.
var wordPart = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

// hintsAt reports whether a header's cell hints at the ith of the pair, and not at the other.
func (s *schema) hintsAt(i int, cell string) bool {
	name := strings.ToLower(strings.Join(wordPart.FindAllString(cell, 8), " "))
	return s.hints[i].MatchString(name) && !s.hints[1-i].MatchString(name)
}

// isReversed reports whether h has the pair in the other order, under names that no node would have.
func (s *schema) isReversed(h header) bool {
	first, second := h.cell(s.pair), h.cell(s.pair+1)
	return s.hintsAt(1, first) && s.hintsAt(0, second) && !strings.Contains(first+second, " ") && !hasNumber(h.cells)
}

func amendEdgeColumns(h header, at *[3]int) (settled bool) {
	if at[fromColumn] == none && at[toColumn] == none {
		at[fromColumn], at[toColumn] = findPairedEnds(h, at[weightColumn] != none)
	}
	// pgRouting's tables often have a length too.
	if cost := slices.Index(h.words, "cost"); cost != none && slices.Contains(h.words, "reversecost") {
		at[weightColumn] = cost
		return true
	}
	return false
}

// findPairedEnds finds the ends by words that mean them only as a pair.
func findPairedEnds(h header, weighted bool) (from, to int) {
	// OSMnx's u and v need another sign, as they are also common names for nodes.
	from, to = slices.Index(h.words, "u"), slices.Index(h.words, "v")
	if from != none && to != none && (weighted || slices.Contains(h.words, "key")) {
		return from, to
	}
	// Such as from_stop and to_stop.
	for _, pair := range [][2]string{{"from", "to"}, {"source", "target"}} {
		from = slices.IndexFunc(h.words, func(word string) bool { return strings.HasPrefix(word, pair[0]) })
		if from == none {
			continue
		}
		noun := strings.TrimPrefix(h.words[from], pair[0])
		to = slices.Index(h.words, pair[1]+noun)
		if to != none && len(noun) > 1 && !hasDigit(noun) {
			return from, to
		}
	}
	return none, none
}
