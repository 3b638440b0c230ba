package num

import (
	"math"
	"testing"
)

func checkLimit[C Cost](t *testing.T, largest C) {
	t.Helper()
	sum, fits := Add(largest, largest/2)
	if Max[C]() != largest || sum != largest || fits || FromFloat[C](math.MaxFloat64) != largest {
		t.Errorf("%T: Max is %v, and Add gave %v, %v", largest, Max[C](), sum, fits)
	}
	values := []C{0, 1, 2, largest / 2, largest}
	costs := ArithmeticOf[C]()
	for i, c := range values[1:] {
		if Widen(values[i]) >= Widen(c) || costs.ShortKey(Widen(values[i])) > costs.ShortKey(Widen(c)) {
			t.Errorf("%T: the keys of %v and %v are out of order", c, values[i], c)
		}
	}
}

func TestEveryTypeSaturates(t *testing.T) {
	checkLimit[int8](t, math.MaxInt8)
	checkLimit[uint8](t, math.MaxUint8)
	checkLimit[int16](t, math.MaxInt16)
	checkLimit[uint32](t, math.MaxUint32)
	checkLimit[int](t, math.MaxInt)
	checkLimit[uint64](t, math.MaxUint64)
	checkLimit[float32](t, math.MaxFloat32)
	checkLimit[float64](t, math.MaxFloat64)
}
