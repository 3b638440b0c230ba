package edgelist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// foreignFormats are graph formats that are not read, by their first line.
var foreignFormats = []struct {
	name  string
	start *regexp.Regexp
}{
	{"XML, such as GraphML or GEXF", regexp.MustCompile(`^\s*<(\?xml|graphml|gexf)\b`)},
	{"GML", regexp.MustCompile(`^\s*graph\s*\[\s*$|^Creator "`)},
	{"Graphviz's DOT", regexp.MustCompile(`^\s*(strict\s+)?(di)?graph(\s+\w+|\s+".*")?\s*\{`)},
	{"Pajek's format", regexp.MustCompile(`(?i)^\*(vertices|network)\s`)},
	{"JSON or Python", regexp.MustCompile(`^\s*(\[\s*($|[\[{])|\{\s*($|["']))`)},
}

// foreignFormat returns the name of the file's format, or "" if it is not a foreign one.
func foreignFormat(o opening) string {
	for _, format := range foreignFormats {
		if len(o.rows) > 0 && format.start.MatchString(o.rows[0].Text) {
			return format.name
		}
	}
	return ""
}

func refuse(line text.Line, name string) error {
	return line.Errorf("this looks like %s, which is not read: want a row of from, to and weight for each edge; if that is what it has, choose the columns (Columns)", name)
}

// refuseOtherShapes names a table that holds a graph in some other way than an edge a row.
func refuseOtherShapes(sample []table.Row, comments []text.Line) error {
	switch {
	case len(sample) == 0:
	case isAdjacencyMatrix(sample), isAdjacencyMatrix(sample[1:]) && !hasNumber(sample[0].Cells[min(1, len(sample[0].Cells)):]), isLabelledMatrix(sample):
		return refuse(sample[0].Line, "an adjacency matrix")
	case isAdjacencyList(sample, comments):
		return refuse(sample[0].Line, "an adjacency list")
	}
	return nil
}

// isAdjacencyMatrix reports whether rows are a square of numbers, or the top of one. Three rows of
// three are also a short edge list, and count only if their diagonal is 0.
func isAdjacencyMatrix(rows []table.Row) bool {
	if len(rows) < 3 {
		return false
	}
	size := len(rows[0].Cells)
	if size != len(rows) && min(size, len(rows)) < table.SampleSize-1 {
		return false
	}
	for i, row := range rows {
		isWord := func(cell string) bool { return !table.LooksNumeric(cell) }
		if len(row.Cells) != size || slices.ContainsFunc(row.Cells, isWord) || size == 3 && strings.Trim(row.Cells[i], "0.,") != "" {
			return false
		}
	}
	return true
}

// isLabelledMatrix reports whether the first row ends with the names that begin the others, and
// those are one cell wider.
func isLabelledMatrix(rows []table.Row) bool {
	size := len(rows) - 1
	labels := rows[0].Cells
	if size < 2 || len(labels) != size && len(labels) != size+1 {
		return false
	}
	// Two numbers above rows that begin with them are as likely a chain of edges.
	if size == 2 && labels[0] != "" && hasNumber(labels) {
		return false
	}
	for i, row := range rows[1:] {
		if row.Width != size+1 || row.Cell(0) != labels[len(labels)-size+i] {
			return false
		}
	}
	return true
}

// listHead matches the start of a row such as "A: B C" or "A -> B, C".
var listHead = regexp.MustCompile(`^\s*[^\s,;|:]+(\s*:(\s|$)|\s+(->|=>|→|--)(\s|$))`)

func isAdjacencyList(rows []table.Row, comments []text.Line) bool {
	// NetworkX dates its adjacency lists, and not its edge lists.
	if len(comments) > 1 && strings.HasPrefix(comments[1].Text, "# GMT ") {
		return true
	}
	headed := true
	heads := map[string]bool{}
	for _, row := range rows {
		head := listHead.FindString(row.Line.Text)
		rest := row.Line.Text[len(head):]
		headed = headed && head != "" && !strings.Contains(rest, ": ") && !strings.Contains(rest, "\t")
		heads[row.Cell(0)] = true
	}
	if headed || len(heads) < len(rows) {
		return headed
	}
	// Each node begins one row. Does a node's name stand where a weight would?
	return slices.ContainsFunc(rows, func(row table.Row) bool {
		return len(row.Cells) > 2 && heads[row.Cells[2]] && !table.LooksNumeric(row.Cells[2])
	})
}
