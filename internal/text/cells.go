package text

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsSeparator reports whether r can stand between the cells of a row of numbers.
func IsSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// A Cell is a piece of a line, and its byte offset there.
type Cell struct {
	Text   string
	Offset int
}

// spacedDecimal finds a number such as 1,5 in a row that spaces separate.
var spacedDecimal = regexp.MustCompile(`[^\s,]\s+[-+−]?\d+,\d|\d,\d+\s+[^\s,]`)

// Cells yields the cells of a row of numbers, without any quotes around them.
// Spaces, tabs, semicolons and commas all separate cells, except that a comma is
// left in its number where one of the others is in use. An empty cell, as in
// "1,,2", is yielded unless it is at the end.
func (l Line) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		row := strings.TrimRightFunc(l.Text, IsSeparator)
		separator := cellSeparator(row)
		start := 0
		filled := false // whether there is a cell since the last separator
		for i, r := range row + " " {
			if r != separator && !unicode.IsSpace(r) {
				continue
			}
			if start < i || r == separator && !filled {
				filled = true
				if !yield(Cell{strings.Trim(row[start:i], `"`), start}) {
					return
				}
			}
			start = i + utf8.RuneLen(r)
			filled = filled && r != separator
		}
	}
}

// CountCells returns how many cells there are, up to most.
func (l Line) CountCells(most int) (count int) {
	for range l.Cells() {
		count++
		if count == most {
			break
		}
	}
	return count
}

// cellSeparator returns the character that ends a cell even if it is empty.
func cellSeparator(row string) rune {
	hasComma := strings.Contains(row, ",")
	switch {
	case strings.Contains(row, ";"), hasComma && spacedDecimal.MatchString(row):
		return ';'
	case !hasComma && strings.Contains(strings.TrimSpace(row), "\t\t"):
		return '\t'
	}
	return ','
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

// errorValue matches #N/A, #DIV/0!, #NAME? and the like, in any language.
var errorValue = regexp.MustCompile(`^#(\p{Lu}[\p{Lu}\d/_]*[!?]|N/[ADB]|NV|SAKNAS|Н/Д)$`)

// IsErrorValue reports whether cell is what a spreadsheet shows for a formula that failed.
// A row that begins with one looks like a comment.
func IsErrorValue(cell string) bool { return errorValue.MatchString(cell) }
