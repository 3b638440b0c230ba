package gridfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// A mazeRow is a line of a maze and its cells, a character each.
type mazeRow struct {
	line  text.Line
	cells string
}

func (r mazeRow) width() int { return utf8.RuneCountInString(r.cells) }

type mazeRows []mazeRow

func (rows mazeRows) width() int {
	widest := 0
	for _, row := range rows {
		widest = max(widest, row.width())
	}
	return widest
}

// contain reports whether any of chars is a cell.
func (rows mazeRows) contain(chars string) bool {
	return slices.ContainsFunc(rows, func(row mazeRow) bool { return strings.ContainsAny(row.cells, chars) })
}

// maxSizeLines allows the height and the width a line each.
const maxSizeLines = 2

// readMazeRows returns the rows below any sizes.
func readMazeRows(s *text.Scanner, opts *MazeOptions) (mazeRows, error) {
	lines, err := readMazeLines(s)
	switch {
	case err != nil:
		return nil, err
	case len(lines) == 0, opts.Header == graphs.WithoutHeader:
		return splitMaze(lines, opts)
	case opts.Header == graphs.WithHeader:
		return splitMaze(lines[1:], opts)
	}

	// A row of ones and zeros reads as numbers too, so sizes must fit the rows below them.
	var sizes []int
	for i, line := range lines[:min(maxSizeLines, len(lines))] {
		numbers, err := text.Line{Text: strings.Replace(line.Text, "x", " ", 1)}.Ints()
		sizes = append(sizes, numbers...)
		if err != nil || len(numbers) == 0 || len(sizes) > 2 {
			break
		}
		rows, err := splitMaze(lines[i+1:], opts)
		if err == nil && rows.haveSizes(sizes[0], sizes[len(sizes)-1]) {
			return rows, nil
		}
		if len(numbers) == 2 && strings.ContainsAny(line.Text, "23456789") {
			if err != nil {
				return nil, err
			}
			return nil, line.Errorf("%s looks like the sizes, but the maze below has %d rows of %d cells; mend it, or state whether there is a header",
				text.Quote(line.Text), len(rows), rows.width())
		}
	}
	return splitMaze(lines, opts)
}

// haveSizes reports whether a and b are the height and width, in either order.
func (rows mazeRows) haveSizes(a, b int) bool {
	height, width := len(rows), rows.width()
	return a == height && b == width || a == width && b == height
}

// readMazeLines returns the lines that are not empty, nor a spreadsheet's empty row.
func readMazeLines(s *text.Scanner) ([]text.Line, error) {
	var lines []text.Line
	cells := 0 // those that are sure to be cells, whatever the layout
	for s.Scan() {
		if s.Line.Text == "" || !s.Line.Blank() && strings.TrimFunc(s.Line.Text, text.IsSeparator) == "" {
			continue
		}
		lines = append(lines, s.Line)
		if len(lines) <= maxSizeLines {
			continue
		}
		for _, char := range s.Line.Text {
			if char != '"' && !text.IsSeparator(char) {
				cells++
			}
		}
		if max(cells, len(lines)-maxSizeLines) > s.Limits.MaxCells {
			return nil, s.Line.Fail(input.TooLarge("MaxCells", s.Limits.MaxCells, "cells"))
		}
	}
	return lines, s.Err()
}

// splitMaze finds the cells of the lines, however they are set apart.
func splitMaze(lines []text.Line, opts *MazeOptions) (mazeRows, error) {
	filled := slices.DeleteFunc(slices.Clone(lines), text.Line.Blank)
	switch {
	case len(filled) == 0:
		return nil, input.Errorf("the file has no maze")
	case isSeparatedMaze(filled, opts):
		return splitSeparatedMaze(filled)
	}
	return splitDrawnMaze(lines, filled)
}

// isSeparatedMaze reports whether the cells stand between separators, so that spaces are not cells.
func isSeparatedMaze(lines []text.Line, opts *MazeOptions) bool {
	first := strings.TrimFunc(lines[0].Text, text.IsSeparator)
	for _, separator := range ",;\t" {
		_, priced := opts.Terrain[separator]
		if strings.ContainsRune(first, separator) && !priced && !strings.ContainsRune(opts.Walls, separator) {
			return true
		}
	}

	// Spaces separate only where the open cells have a character of their own. One dot may be a goal.
	hasZero, dots := false, 0
	for _, line := range lines {
		hasZero = hasZero || strings.Contains(line.Text, "0")
		dots += strings.Count(line.Text, ".")
	}
	return (hasZero || dots > 1) && lines[0].CountCells(2) > 1 && checkSingleCharacters(lines[0]) == nil
}

func splitSeparatedMaze(lines []text.Line) (mazeRows, error) {
	var rows mazeRows
	for _, line := range lines {
		if err := checkSingleCharacters(line); err != nil {
			return nil, err
		}
		var joined strings.Builder
		for cell := range line.Cells() {
			joined.WriteString(cell.Text)
		}
		rows = append(rows, mazeRow{line, joined.String()})
	}
	return rows, rows.checkEven()
}

// checkEven returns an error for the first row that is not as wide as the top one.
func (rows mazeRows) checkEven() error {
	width := rows[0].width()
	if i := slices.IndexFunc(rows, func(row mazeRow) bool { return row.width() != width }); i >= 0 {
		return rows[i].line.Errorf("this row has %d cells, but the first has %d", rows[i].width(), width)
	}
	return nil
}

// splitDrawnMaze takes each character for a cell. filled holds the lines that are not blank.
func splitDrawnMaze(lines, filled []text.Line) (mazeRows, error) {
	// Spaces after or around the drawing are cells only if they make a rectangle with it,
	// and are not outside its frame.
	width := utf8.RuneCountInString(filled[0].Text)
	isUneven := func(line text.Line) bool { return utf8.RuneCountInString(line.Text) != width }
	trimAll := slices.ContainsFunc(filled, isUneven) || isFramed(filled)
	top, bottom := filled[0].Number, filled[len(filled)-1].Number

	rows := make(mazeRows, 0, len(lines))
	for _, line := range lines {
		trim := trimAll || isUneven(line)
		if trim && (line.Number < top || line.Number > bottom) {
			continue
		}
		if len(rows) > 0 && line.Number != rows[len(rows)-1].line.Number+1 {
			return nil, text.Line{Number: line.Number - 1}.Errorf("an empty line within the maze")
		}
		cells := line.Text
		if trim {
			cells = strings.TrimRight(cells, " \t")
		}
		rows = append(rows, mazeRow{line, cells})
	}
	rows.closeUp()
	return rows, nil
}

// isFramed reports whether most lines have something at both the left and the right edge of the drawing.
func isFramed(lines []text.Line) bool {
	width := 0
	framed := map[int]int{} // by width, the lines that begin at the left edge
	for _, line := range lines {
		drawn := utf8.RuneCountInString(strings.TrimRight(line.Text, " \t"))
		width = max(width, drawn)
		if line.Text[0] != ' ' {
			framed[drawn]++
		}
	}
	return 2*framed[width] > len(lines)
}

// closeUp removes every other column from a maze that is drawn with a space after each
// cell, as its top wall "# # #" shows. Those spaces would otherwise be gaps in every wall.
func (rows mazeRows) closeUp() {
	if len(strings.Fields(rows[0].cells)) < 3 {
		return
	}
	closed := make([]string, len(rows))
	for y, row := range rows {
		var cells []rune
		for x, char := range []rune(row.cells) {
			if x%2 == 0 {
				cells = append(cells, char)
			} else if char != ' ' {
				return
			}
		}
		closed[y] = string(cells)
	}
	for y := range rows {
		rows[y].cells = closed[y]
	}
}
