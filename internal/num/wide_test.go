package num

import (
	"math"
	"math/rand/v2"
	"testing"
)

// samples returns the costs at the edges of C's range, and some random ones.
func samples[C Cost]() []C {
	largest := Max[C]()
	costs := []C{0, 1, 2, largest, largest - 1, largest / 2, largest/2 + 1, largest / 3}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		costs = append(costs, C(rng.Uint64()>>rng.IntN(64))/7)
	}
	for _, c := range costs {
		costs = append(costs, -c, -c-1)
	}
	if IsFloat[C]() {
		costs = append(costs, C(math.Inf(1)), C(math.Inf(-1)), C(math.NaN()))
	}
	return costs
}

func testArithmetic[C Cost](t *testing.T) {
	a := ArithmeticOf[C]()
	if Narrow[C](a.Max) != Max[C]() || a.Epsilon() != Epsilon[C]() || a.IsFloat() != IsFloat[C]() {
		t.Fatalf("%T has the arithmetic %+v", C(0), a)
	}
	for _, x := range samples[C]() {
		w := Widen(x)
		if a.IsBad(w) != IsBad(x) || a.IsInf(w) != IsInf(x) || a.IsNaN(w) != IsNaN(x) {
			t.Errorf("%T %v is of the wrong kind", x, x)
		}
		if w <= a.Max && a.Float(w) != float64(x) {
			t.Errorf("%T %v is converted wrongly", x, x)
		}
		if f := 1.7 * float64(x); w <= a.Max && Narrow[C](a.FromFloat(f)) != min(FromFloat[C](f), Max[C]()) {
			t.Errorf("%v as a %T is %v", f, x, Narrow[C](a.FromFloat(f)))
		}
		if half := Narrow[C](a.Half(w)); w <= a.Max && (half > x/2 || half < x/3) {
			t.Errorf("half of the %T %v is %v", x, x, half)
		}
		for _, y := range samples[C]() {
			testPair(t, &a, x, y)
		}
	}
}

func testPair[C Cost](t *testing.T, a *Arithmetic, x, y C) {
	if a.Less(Widen(x), Widen(y)) != (x < y) {
		t.Errorf("%T: %v and %v are in the wrong order", x, x, y)
	}
	want, wantFits := AddSigned(x, y)
	got := a.Plus(Widen(x), Widen(y))
	if fits := a.FitsSigned(Widen(x), Widen(y), got); fits != wantFits || fits && got != Widen(want) {
		t.Errorf("%T: %v + %v with signs is %v, %v", x, x, y, Narrow[C](got), fits)
	}
	if Widen(x) > a.Max || IsBad(y) {
		return
	}
	want, wantFits = Add(x, y)
	if got, fits := a.Add(Widen(x), Widen(y)); fits != wantFits || got != Widen(want) {
		t.Errorf("%T: %v + %v is %v, %v", x, x, y, Narrow[C](got), fits)
	}
}

func TestArithmeticAgreesWithEachType(t *testing.T) {
	for _, test := range []func(*testing.T){
		testArithmetic[int8], testArithmetic[int16], testArithmetic[int32], testArithmetic[int64], testArithmetic[int],
		testArithmetic[uint8], testArithmetic[uint16], testArithmetic[uint32], testArithmetic[uint64], testArithmetic[uint],
		testArithmetic[uintptr], testArithmetic[float32], testArithmetic[float64],
	} {
		test(t)
	}
}
