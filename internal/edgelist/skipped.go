package edgelist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// check returns an error if the whole file has put in doubt a line that was passed over,
// or a number. isName reports whether a name occurs in the data.
func (t *rows) check(isName func(string) bool) error {
	return cmp.Or(t.checkTitles(isName), t.checkHeader(isName), t.checkComments(isName), t.Numbers.Close())
}

func alsoANode(line text.Line, name string) error {
	return line.Errorf("%s looks like a header or title, but %s is also a node; mend the row, or state whether there is a header",
		text.Quote(line.Text), text.Quote(name))
}

func (t *rows) checkTitles(isName func(string) bool) error {
	for _, title := range t.titles {
		if t.rowCount() > len(t.titles) {
			// Above a header, only a whole edge is in doubt.
			if len(title.Cells) > 1 && isName(title.Cells[0]) && isName(title.Cells[1]) {
				return alsoANode(title.Line, title.Cells[0])
			}
			continue
		}
		// Its separators may have gone wrong. A title of places may well name one.
		words := strings.FieldsFunc(title.Line.Text, text.IsSeparator)
		if i := slices.IndexFunc(words[:min(2, len(words))], isName); i >= 0 && t.schema.names == 2 {
			return alsoANode(title.Line, words[i])
		}
	}
	return nil
}

func (t *rows) checkHeader(isName func(string) bool) error {
	if !t.guessed {
		return nil
	}
	for _, column := range t.at[:t.schema.names] {
		if column < len(t.header.cells) && isName(t.header.cells[column]) {
			return alsoANode(t.header.line, t.header.cells[column])
		}
	}
	if t.schema.knows(t.header.cells) || isNumeric(t.first, 0) {
		return nil
	}
	if label := numericColumn(t.header.cells, t.first); label != none && t.couldBeBadNumber(label) {
		return t.header.line.Errorf("%s could be a header, or a row in which %s is not a number; mend the row, or state whether there is a header",
			text.Quote(t.header.line.Text), text.Quote(t.header.cells[label]))
	}
	return nil
}

// placeholders are the words that people put for a number that they do not have.
var placeholders = []string{
	"", "na", "nan", "nd", "null", "nil", "none", "no", "x", "xx", "xxx", "tbd", "tba", "tbc", "todo",
	"unknown", "missing", "undefined", "error", "err", "closed", "blocked", "ref", "div", "true", "false",
}

// measure matches a label that is likely that of a weight, in a few languages.
var measure = regexp.MustCompile(`(?i)^(w|wt|c|d)$|\(.+\)|weight|[ck]ost|dist|leng|time|hour|dur|km|mile|min|pri[cs]|fare|peso|poids|gewicht|avst|vikt`)

// couldBeBadNumber reports whether a header of unknown words reads as well as a row that has a
// word in a numeric column. It does if that word is a placeholder, or if the header's first two
// cells are more like the names below them than like that word.
func (t *rows) couldBeBadNumber(column int) bool {
	cells := t.header.cells
	switch {
	case slices.Contains(placeholders, t.header.words[column]), strings.HasPrefix(cells[column], "#"):
		return true
	case measure.MatchString(cells[column]):
		return false
	}
	sameLength, sameCase := true, true
	for _, row := range t.first {
		for i := range 2 {
			sameLength = sameLength && utf8.RuneCountInString(row.Cell(i)) == utf8.RuneCountInString(cells[0])
			sameCase = sameCase && isCapitalised(row.Cell(i)) == isCapitalised(cells[i])
		}
	}
	sameLength = sameLength && utf8.RuneCountInString(cells[0]) == utf8.RuneCountInString(cells[1])
	return sameCase && (sameLength || isCapitalised(cells[0]) != isCapitalised(cells[column]))
}

func isCapitalised(s string) bool { return strings.IndexFunc(s, unicode.IsUpper) == 0 }

func (t *rows) checkComments(isName func(string) bool) error {
	numbered := isNumeric(t.first, 0)
	for _, line := range t.Comments {
		if strings.HasPrefix(strings.TrimSpace(line.Text), "# ") || line.Number == t.header.line.Number {
			continue
		}
		row := table.Split(line, t.Separator)
		switch {
		case len(row.Cells) < 2:
		case isName(row.Cells[0]):
			return line.Errorf("this comment begins with the node %s; put that name in quotes, or remove the line", text.Quote(row.Cells[0]))
		case line.Number < t.header.line.Number:
		case text.IsErrorValue(row.Cells[0]), !numbered && t.couldBeData(row, isName):
			return line.Errorf("%s could be a comment or a row; put its first cell in quotes, or a space after the #", text.Quote(line.Text))
		}
	}
	return nil
}

// couldBeData reports whether a comment has the cells of a row, and is not simply one that was commented out.
func (t *rows) couldBeData(row table.Row, isName func(string) bool) bool {
	first := strings.TrimSpace(strings.TrimLeft(row.Cells[0], "#"))
	second, last := row.Cell(max(t.at[0], t.at[1])), row.Cell(t.at[2])
	switch {
	case first == "", isName(first), len(row.Cells) > t.width, second == "", last != "" && !table.LooksNumeric(last):
		return false
	case last != "" && t.Separator != ' ':
		return true
	}
	return isName(second) || strings.HasPrefix(second, "#") && strings.Trim(second, "#") != ""
}
