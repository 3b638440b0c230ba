package num

import (
	"math"
	"reflect"
)

// A Wide is a cost of any type in 64 bits, so that code which handles it is compiled once and
// not for each type. An integer is extended by its sign, and a floating-point number is the
// bits of a float64.
//
// Sums of costs that are not negative have the order of their Wides, so they are compared with <.
// A cost that is negative, NaN, infinite or -0 is above all of those.
type Wide uint64

// Widen returns c as a Wide.
func Widen[C Cost](c C) Wide {
	if C(1)/2 != 0 {
		return Wide(math.Float64bits(float64(c)))
	}
	return Wide(c)
}

// Narrow is the inverse of [Widen].
func Narrow[C Cost](w Wide) C {
	if C(1)/2 != 0 {
		return C(math.Float64frombits(uint64(w)))
	}
	return C(w)
}

const (
	infinity     Wide = 0x7ff0 << 48
	negativeZero Wide = 1 << 63
)

// An Arithmetic calculates with Wides as their own type would, with its range and its rounding.
type Arithmetic struct {
	Max Wide // the largest finite cost

	float  bool
	single bool // whether the type is a float32
	signed bool // whether it is an integer that can be negative
}

// ArithmeticOf returns the Arithmetic of C.
func ArithmeticOf[C Cost]() Arithmetic { return arithmeticOf(reflect.TypeOf(C(0))) }

func arithmeticOf(t reflect.Type) Arithmetic {
	switch t.Kind() {
	case reflect.Float64:
		return Arithmetic{Max: Wide(math.Float64bits(math.MaxFloat64)), float: true}
	case reflect.Float32:
		return Arithmetic{Max: Wide(math.Float64bits(math.MaxFloat32)), float: true, single: true}
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Arithmetic{Max: math.MaxUint64 >> (65 - t.Bits()), signed: true}
	}
	return Arithmetic{Max: math.MaxUint64 >> (64 - t.Bits())}
}

func (w Wide) float() float64 { return math.Float64frombits(uint64(w)) }

// IsFloat reports whether the type is a floating-point one.
func (a *Arithmetic) IsFloat() bool { return a.float }

// IsSingle reports whether the type is a float32.
func (a *Arithmetic) IsSingle() bool { return a.single }

// IsSigned reports whether the type is an integer that can be negative.
func (a *Arithmetic) IsSigned() bool { return a.signed }

// IsInf reports whether w is +Inf.
func (a *Arithmetic) IsInf(w Wide) bool { return w == infinity && a.float }

// IsNaN reports whether w is not a number.
func (a *Arithmetic) IsNaN(w Wide) bool { return w&^negativeZero > infinity && a.float }

// IsBad reports whether w is negative or NaN, which no edge may cost.
func (a *Arithmetic) IsBad(w Wide) bool {
	return w > a.Max && (!a.float || w != infinity && w != negativeZero)
}

// Less reports whether x < y, for costs of either sign.
func (a *Arithmetic) Less(x, y Wide) bool {
	switch {
	case a.float:
		return x.float() < y.float()
	case a.signed:
		return int64(x) < int64(y)
	}
	return x < y
}

// Epsilon returns the relative rounding error of one addition: 0 for integers.
func (a *Arithmetic) Epsilon() float64 {
	switch {
	case a.single:
		return 0x1p-23
	case a.float:
		return 0x1p-52
	}
	return 0
}

// Plus returns x + y, with no check that it fits.
func (a *Arithmetic) Plus(x, y Wide) Wide {
	if !a.float {
		return x + y
	}
	sum := math.Float64frombits(uint64(x)) + math.Float64frombits(uint64(y))
	if a.single {
		// A float64 has over twice the digits, so rounding twice gives what rounding once would.
		sum = float64(float32(sum))
	}
	return Wide(math.Float64bits(sum))
}

// Add returns the sum of two costs that are not negative, and whether it fits. A sum that
// does not fit comes back as Max.
func (a *Arithmetic) Add(x, y Wide) (sum Wide, fits bool) {
	sum = a.Plus(x, y)
	if sum < x || sum > a.Max {
		return a.Max, false
	}
	return sum, true
}

// FitsSigned reports whether sum, which Plus gave for two costs of either sign, is finite and true.
func (a *Arithmetic) FitsSigned(x, y, sum Wide) bool {
	switch {
	case a.float:
		return sum&^negativeZero <= a.Max
	case a.signed:
		wraps := (int64(sum) < int64(x)) != (int64(y) < 0)
		return !wraps && min(sum, ^sum) <= a.Max
	}
	return sum >= x && sum <= a.Max
}

// Half returns half of a cost that is not negative, or a little less.
func (a *Arithmetic) Half(w Wide) Wide {
	const exponentOne = 1 << 52
	if a.float {
		return max(w, exponentOne) - exponentOne
	}
	return w / 2
}

// Float returns the float64 that is nearest to w.
func (a *Arithmetic) Float(w Wide) float64 {
	switch {
	case a.float:
		return w.float()
	case a.signed:
		return float64(int64(w))
	}
	return float64(w)
}

// FromFloat converts f, which is not negative. Integers round down. Whatever is too large
// becomes Max, and so does +Inf.
func (a *Arithmetic) FromFloat(f float64) Wide {
	switch {
	case a.single:
		return min(Wide(math.Float64bits(float64(float32(f)))), a.Max)
	case a.float:
		return min(Wide(math.Float64bits(f)), a.Max)
	case f >= 0x1p64:
		return a.Max
	}
	return min(Wide(f), a.Max)
}

// ShortKey returns a cost that is not negative in 32 bits. It never reverses an order, but
// merges values that agree to 24 bits, other than integers below 2³¹.
func (a *Arithmetic) ShortKey(w Wide) uint32 {
	switch {
	case a.float:
		return math.Float32bits(float32(w.float()))
	case w < 1<<31:
		return uint32(w)
	}
	return 1<<31 | math.Float32bits(float32(w))
}
