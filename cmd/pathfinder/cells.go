package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A cellForm is a way to write a cell as two numbers. They may also be typed in brackets, as (1, 1).
type cellForm struct {
	pattern   string // for messages
	separator string
}

var (
	xyForm     = cellForm{pattern: "x:y", separator: ":"}
	rowColForm = cellForm{pattern: "row,col", separator: ","}
)

// split returns the two parts of a typed cell, trimmed.
func (f cellForm) split(s string) (first, second string) {
	separator := f.separator
	if strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")") {
		s = s[1 : len(s)-1]
		if strings.Contains(s, ",") {
			separator = ","
		}
	}
	first, second, _ = strings.Cut(s, separator)
	return strings.TrimSpace(first), strings.TrimSpace(second)
}

// cellParser returns a parser of a start and a goal in the given form.
func cellParser[N comparable](form cellForm, cell func(first, second int) N) func(start, goal string) (N, N, error) {
	return bothEnds(func(s string) (N, error) {
		firstText, secondText := form.split(s)
		first, firstErr := strconv.Atoi(firstText)
		second, secondErr := strconv.Atoi(secondText)
		if firstErr != nil || secondErr != nil {
			var none N
			return none, fmt.Errorf("%q is not a cell; write it as %s", s, form.pattern)
		}
		return cell(first, second), nil
	})
}
