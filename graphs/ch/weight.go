package ch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A weight is a cost widened to 64 bits: an integer as it is, and a floating-point
// number as the bits of a float64. Weights of both kinds compare as integers, which
// needs no branch, and the sum of two never wraps. So no inner loop checks for overflow.
type weight uint64

// infinite is the weight of an impassable edge, and of a node that is not reached. It
// is +Inf as a float64, and just under 2⁶³ as an integer. A route of this weight or more
// is lost to a hierarchy, and left to plain search.
const infinite weight = 0x7ff0 << 48

// weightOf returns the weight of a cost that is neither negative nor NaN.
func weightOf[C search.Cost](cost C) weight {
	return min(weight(num.Key(cost+0)), infinite) // adding 0 turns -0 into 0
}

// costOf is the inverse of weightOf, for a weight that fits in C.
func costOf[C search.Cost](w weight) C { return num.FromKey[C](uint64(w)) }

// heaviest returns the largest weight that is finite and fits in C.
func heaviest[C search.Cost]() weight { return min(weightOf(num.Max[C]()), infinite-1) }

// add returns the sum of two weights that are at most infinite. The sum may be above it.
func add[C search.Cost](a, b weight) weight {
	if C(1)/2 == 0 { // C is an integer type
		return a + b
	}
	return weight(math.Float64bits(math.Float64frombits(uint64(a)) + math.Float64frombits(uint64(b))))
}

// addCapped is add for a sum that will be added to in turn.
func addCapped[C search.Cost](a, b weight) weight { return min(add[C](a, b), infinite) }

// magnitude returns a weight as a number to multiply and divide with.
func magnitude[C search.Cost](w weight) float64 {
	if num.IsFloat[C]() {
		return math.Float64frombits(uint64(w))
	}
	return float64(w)
}
