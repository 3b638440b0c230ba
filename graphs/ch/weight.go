package ch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A weight is a cost widened to 64 bits: an integer as it is, and a floating-point
// number as the bits of a float64. Weights of both kinds compare as integers, which
// needs no branch, and the sum of two never wraps. So no inner loop checks for overflow.
type weight uint64

// infinite is the weight of an impassable edge, and of a node that is not reached. It
// is +Inf as a float64, and just under 2⁶³ as an integer. A route of this weight or more
// is lost to a hierarchy, and left to plain search.
const infinite weight = 0x7ff0 << 48

// A scale tells whether weights are integers or floating-point numbers. Unlike a num.Arithmetic it
// neither rounds to a float32 nor overflows, and it fits in a register.
type scale struct{ float bool }

// weightOf returns the weight of a cost that is neither negative nor NaN.
func (sc scale) weightOf(cost num.Wide) weight {
	if sc.float {
		cost &^= 1 << 63 // turns -0 into 0
	}
	return min(weight(cost), infinite)
}

// add returns the sum of two weights that are at most infinite. The sum may be above it.
func (sc scale) add(a, b weight) weight {
	if sc.float {
		return weight(math.Float64bits(math.Float64frombits(uint64(a)) + math.Float64frombits(uint64(b))))
	}
	return a + b
}

// addCapped is add for a sum that will be added to in turn.
func (sc scale) addCapped(a, b weight) weight { return min(sc.add(a, b), infinite) }

// magnitude returns a weight as a number to multiply and divide with.
func (sc scale) magnitude(w weight) float64 {
	if sc.float {
		return math.Float64frombits(uint64(w))
	}
	return float64(w)
}

// A kind is a scale that is known when compiling, for the loops that a branch would slow down.
// Only code that is neither generic nor inlined may pick one, or importers would compile it again.
type kind interface{ uint64 | float64 }

// addAs is scale.add for a kind. Calling that would leave a NOP in the loops for each sum.
func addAs[K kind](a, b weight) weight {
	if K(1)/2 != 0 {
		return weight(math.Float64bits(math.Float64frombits(uint64(a)) + math.Float64frombits(uint64(b))))
	}
	return a + b
}
