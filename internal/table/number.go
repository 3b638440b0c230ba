package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/text"
)

// LooksNumeric reports whether s is a number, or a mistyped attempt at one.
func LooksNumeric(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil || s != "" && strings.ContainsRune("0123456789+-−.", []rune(s)[0])
}

// Numbers parses the numbers of one file, whose decimal mark may be a point or a
// comma. A number such as 1,250 could be either a fraction or over a thousand,
// so Close accepts it only if the rest of the file settles the matter.
type Numbers struct {
	Mark        rune // '.' or ',' if the caller knows; the other then groups thousands
	CommaLikely bool // as where semicolons separate the cells

	sawComma, sawPoint bool  // as what can only be a decimal mark
	commaDoubt         error // about the first number that a comma might group
	pointDoubt         error
}

var (
	grouped      = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	commaGrouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	pointGrouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
)

// Plain returns s as strconv would have it written.
func (n *Numbers) Plain(line text.Line, s string) string {
	if IsDigits(s) {
		return s
	}
	s = strings.Replace(s, "−", "-", 1)
	marks := strings.Count(s, ",") + strings.Count(s, ".")
	switch {
	case marks == 0:
		return s
	case (n.Mark == '.' || n.Mark == 0 && marks > 1) && commaGrouped.MatchString(s):
		n.sawPoint = true
		return strings.ReplaceAll(s, ",", "")
	case (n.Mark == ',' || n.Mark == 0 && marks > 1) && pointGrouped.MatchString(s):
		n.sawComma = true
		s = strings.ReplaceAll(s, ".", "")
	case n.Mark == '.':
		return s
	case n.Mark == 0 && strings.Contains(s, ","):
		note(line, s, &n.sawComma, &n.commaDoubt)
	case n.Mark == 0:
		note(line, s, &n.sawPoint, &n.pointDoubt)
	}
	return strings.Replace(s, ",", ".", 1)
}

// IsDigits reports whether s has nothing but the digits 0 to 9.
func IsDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func note(line text.Line, s string, certain *bool, doubt *error) {
	switch {
	case *certain && *doubt != nil:
	case !grouped.MatchString(s):
		*certain = true
	case *doubt == nil:
		*doubt = line.Errorf("%s could be a fraction or a number in the thousands; state the decimal mark", s)
	}
}

// Float parses s, which may be infinite but must be a number.
func (n *Numbers) Float(line text.Line, s string) (float64, error) {
	plain := n.Plain(line, s)
	f, err := strconv.ParseFloat(plain, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is too large", text.Quote(s))
	case err != nil, math.IsNaN(f), strings.ContainsAny(plain, "xX_"):
		return 0, fmt.Errorf("%s is not a number", text.Quote(s))
	}
	return f, nil
}

// Close returns an error if a number that was taken as a fraction may not be one.
func (n *Numbers) Close() error {
	switch {
	case n.commaDoubt != nil && (n.sawPoint || !n.sawComma && !n.CommaLikely):
		return n.commaDoubt
	case n.pointDoubt != nil && (n.sawComma || n.commaDoubt != nil):
		return n.pointDoubt
	}
	return nil
}
