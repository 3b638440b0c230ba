package text

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// IsSeparator reports whether r can stand between the cells of a row of numbers.
func IsSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// A Cell is a piece of a line, and its byte offset there.
type Cell struct {
	Text   string
	Offset int
}

// spacedDecimal finds a number such as 1,5 in a row that spaces separate.
var spacedDecimal = regexp.MustCompile(`[^\s,]\s+-?\d+,\d|\d,\d+\s+[^\s,]`)

// Cells yields the cells of a row of numbers, without any quotes around them.
// Spaces, tabs, semicolons and commas all separate cells, except that a comma is
// left in its number where one of the others is in use. An empty cell, as in
// "1,,2", is yielded unless it is at the end.
func (l Line) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		row, hard := strings.TrimRightFunc(l.Text, IsSeparator), ','
		if strings.Contains(row, ";") || strings.Contains(row, ",") && spacedDecimal.MatchString(row) {
			hard = ';'
		} else if !strings.Contains(row, ",") && strings.Contains(strings.TrimSpace(row), "\t\t") {
			hard = '\t'
		}
		start, filled := 0, false // filled: whether there is a cell since the last hard separator
		for i, r := range row + " " {
			if r != hard && !unicode.IsSpace(r) {
				continue
			}
			if start < i || r == hard && !filled {
				if filled = true; !yield(Cell{strings.Trim(row[start:i], `"`), start}) {
					return
				}
			}
			start, filled = i+len(string(r)), filled && r != hard
		}
	}
}

// Ints parses the cells of a line as integers.
func (l Line) Ints() ([]int, error) {
	var numbers []int
	for w := range l.Cells() {
		n, err := strconv.ParseInt(w.Text, 10, 32)
		if err != nil {
			return nil, l.FailAt(w.Offset, fmt.Errorf("%s is not a whole number of usable size", Quote(w.Text)))
		}
		numbers = append(numbers, int(n))
	}
	return numbers, nil
}
