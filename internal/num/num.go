// Package num is arithmetic on costs that holds for every integer and
// floating-point type. Go compiles a generic function once per underlying
// type, so the tests of a type's kind below cost nothing at run time.
package num

import (
	"math"

	"golang.org/x/exp/constraints"
)

// Cost is search.Cost, for the packages that search imports.
type Cost interface {
	constraints.Integer | constraints.Float
}

// IsFloat reports whether C is a floating-point type.
func IsFloat[C Cost]() bool { return C(1)/2 != 0 }

// IsInf reports whether c is +Inf.
func IsInf[C Cost](c C) bool { return C(1)/2 != 0 && float64(c) > math.MaxFloat64 }

// IsNaN reports whether c is not a number.
func IsNaN[C Cost](c C) bool { return C(1)/2 != 0 && math.IsNaN(float64(c)) }

// IsBad reports whether c is negative or NaN, which no edge may cost.
func IsBad[C Cost](c C) bool { return c < 0 || IsNaN(c) }

// Epsilon returns the relative rounding error of one addition: 0 for integers.
func Epsilon[C Cost]() float64 {
	wide := 1<<24 + 1 // the least integer that a float32 cannot hold
	switch {
	case !IsFloat[C]():
		return 0
	case int(C(wide)) != wide:
		return 0x1p-23
	}
	return 0x1p-52
}

// Max returns the largest finite C.
func Max[C Cost]() C {
	if IsFloat[C]() {
		largest := math.MaxFloat64
		if Epsilon[C]() > 0x1p-52 {
			largest = math.MaxFloat32
		}
		return C(largest)
	}
	for _, m := range [...]uint64{1<<64 - 1, 1<<63 - 1, 1<<32 - 1, 1<<31 - 1, 1<<16 - 1, 1<<15 - 1, 1<<8 - 1} {
		if c := C(m); c > 0 && uint64(c) == m {
			return c
		}
	}
	return math.MaxInt8
}

// Add returns the sum of two costs that are not negative, and whether it fits
// in C. A sum that does not fit comes back as [Max].
func Add[C Cost](a, b C) (sum C, fits bool) {
	if sum = a + b; sum >= a && !IsInf(sum) {
		return sum, true
	}
	return Max[C](), false
}

// AddSigned returns the sum of two costs of either sign, and whether it is a finite C.
func AddSigned[C Cost](a, b C) (sum C, fits bool) {
	sum = a + b
	if C(1)/2 != 0 {
		return sum, math.Abs(float64(sum)) <= math.MaxFloat64
	}
	return sum, (sum < a) == (b < 0)
}

// FromFloat converts f, which is not negative, to C. Integers round down and
// saturate; +Inf and NaN survive only in a floating-point type.
func FromFloat[C Cost](f float64) C {
	if IsFloat[C]() {
		if c := C(f); !IsInf(c) || IsInf(f) {
			return c
		}
		return Max[C]()
	}
	switch {
	case f >= 0x1p64:
		return Max[C]()
	case f >= 0:
		return FromUint[C](uint64(f))
	}
	return 0
}

// FromUint converts u to C, saturating.
func FromUint[C Cost](u uint64) C {
	if c := C(u); IsFloat[C]() || c >= 0 && uint64(c) == u {
		return c
	}
	return Max[C]()
}
