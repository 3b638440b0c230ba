package intern

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
)

func agreesWithMap[K comparable](t *testing.T, key func(int) K) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	var table Table[K]
	for round := range 12 {
		numbers, keys := map[K]int32{}, []K(nil)
		for range rng.IntN(20 << (round * 5 % 12)) {
			k := key(rng.IntN(5000))
			want, known := numbers[k]
			if got, ok := table.Find(k); ok != known || got != want {
				t.Fatalf("Find(%v) = %d, %v; want %d, %v", k, got, ok, want, known)
			}
			if !known {
				want = int32(len(keys))
				numbers[k], keys = want, append(keys, k)
			}
			if got := table.Add(&k); got != want || table.Key(got) != k || table.Len() != len(keys) {
				t.Fatalf("Add(%v) = %d, want %d", k, got, want)
			}
			if rng.IntN(300) == 0 {
				n := max(0, len(keys)-rng.IntN(200))
				for _, k := range keys[n:] {
					delete(numbers, k)
				}
				keys = keys[:n]
				Truncate(&table, n)
			}
		}
		if round%2 == 0 {
			Truncate(&table, len(keys)/8)
		}
		Reset(&table)
		if round == 7 {
			table.Index.base = 1<<31 - 2 // about to wrap
		}
	}
}

func TestTableAgreesWithMap(t *testing.T) {
	type padded struct {
		a byte
		b int64
	}
	agreesWithMap(t, strconv.Itoa)
	agreesWithMap(t, func(i int) int16 { return int16(i) })
	agreesWithMap(t, func(i int) [5]byte { return [5]byte{0: byte(i), 4: byte(i >> 8)} })
	agreesWithMap(t, func(i int) [17]byte { return [17]byte{8: byte(i), 16: byte(i >> 8)} })
	agreesWithMap(t, func(i int) padded { return padded{byte(i), int64(i >> 8)} })
	agreesWithMap(t, func(i int) float64 { return math.Copysign(float64(i%50), float64(i%3-1)) })
	agreesWithMap(t, func(int) struct{} { return struct{}{} })
}

func TestOnlyPlainTypesAreHashedAsBytes(t *testing.T) {
	for typ, want := range map[reflect.Type]bool{
		reflect.TypeFor[struct{ X, Y int }]():    true,
		reflect.TypeFor[[9]byte]():               true,
		reflect.TypeFor[struct{ _, Y int }]():    false,
		reflect.TypeFor[[2]float32]():            false,
		reflect.TypeFor[struct{ P *int }]():      false,
		reflect.TypeFor[struct{ Name string }](): false,
		reflect.TypeFor[struct {
			A int32
			B int8
		}](): false,
	} {
		if isPlain(typ) != want {
			t.Errorf("isPlain(%v) = %v", typ, !want)
		}
	}
}

func TestCancelledGrowthLeavesTheTableWhole(t *testing.T) {
	var table Table[int32]
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for key := range capacity(keptLevel + 1) {
		table.Add(&key)
	}
	for _, ctx := range []context.Context{ended, t.Context()} {
		table.Index.GrowAhead(ctx)
		if number, ok := table.Find(12345); number != 12345 || !ok || (table.Index.level > keptLevel+1) != (ctx != ended) {
			t.Errorf("found %d, %v at level %d", number, ok, table.Index.level)
		}
	}
}

func TestRenumberMovesEveryKey(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{0, 1, 255, 256, 257, 3000} {
		var table Table[string]
		numbers := make([]int32, size)
		for old, number := range rng.Perm(size) {
			table.Add(new(strconv.Itoa(old)))
			numbers[old] = int32(number)
		}
		if err := Renumber(t.Context(), &table, numbers); err != nil {
			t.Fatal(err)
		}
		for old, want := range numbers {
			key := strconv.Itoa(old)
			if got, ok := table.Find(key); !ok || got != want || table.Key(want) != key {
				t.Fatalf("of %d keys, %s has the number %d, %v; want %d", size, key, got, ok, want)
			}
		}
		if got := table.Add(new("more")); int(got) != size || table.Key(got) != "more" {
			t.Errorf("the key after %d has the number %d", size, got)
		}
	}
}
