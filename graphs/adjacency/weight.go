package adjacency

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// parseWeight returns the cost that s stands for.
func parseWeight[C search.Cost](numbers *table.Numbers, line text.Line, s string, allowNegative bool) (C, error) {
	// Whole numbers are the common case, and a float64 would round the largest.
	cost, fits := parseWhole[C](numbers.Plain(line, s))
	negative := cost < 0
	if !fits {
		f, err := numbers.Float(line, s)
		if err != nil {
			return 0, fmt.Errorf("%w: the weight %w", search.ErrBadCost, err)
		}
		cost, fits = fromFloat[C](f)
		negative = f < 0 // even if it rounds to 0 in C
	}
	switch {
	case !fits:
		return 0, badWeight(s, fmt.Sprintf("does not fit the cost type %T", cost))
	case num.IsInf(-cost):
		return 0, badWeight(s, "is negative and infinite")
	case negative && !allowNegative:
		return 0, badWeight(s, "is negative, "+negativeAdvice)
	}
	return cost, nil
}

func badWeight(s, fault string) error {
	return fmt.Errorf("%w: the weight %s %s", search.ErrBadCost, text.Quote(s), fault)
}

// parseWhole returns the value of s, if that is a whole number that fits C.
func parseWhole[C search.Cost](s string) (cost C, fits bool) {
	switch {
	case strings.Contains(s, "."): // which spares strconv the making of an error
		return 0, false
	case strings.HasPrefix(s, "-"):
		n, err := strconv.ParseInt(s, 10, 64)
		cost = C(n)
		return cost, err == nil && (num.IsFloat[C]() || cost <= 0 && int64(cost) == n)
	}
	n, err := strconv.ParseUint(s, 10, 64)
	cost = num.FromUint[C](n)
	return cost, err == nil && (num.IsFloat[C]() || uint64(cost) == n)
}

// fromFloat converts f to C. It fits an integer type only if nothing is lost.
func fromFloat[C search.Cost](f float64) (cost C, fits bool) {
	if num.IsFloat[C]() {
		cost = C(f) + 0 // adding 0 turns -0 into 0
		return cost, math.Abs(f) <= float64(num.Max[C]()) || math.IsInf(f, 0)
	}
	const exactBelow = 1 << 53 // from here up, parsing f may have rounded it
	if math.Abs(f) >= exactBelow {
		return 0, false
	}
	cost = C(int64(f))
	return cost, float64(cost) == f
}
