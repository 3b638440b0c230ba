package plain_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A new field of Query fails this test until FeaturesOf reports it.
func TestEveryFieldIsClassified(t *testing.T) {
	for field := range reflect.TypeFor[search.Query[int, int]]().Fields() {
		q := plain.Between[int, int](0, 1)
		if features := plain.FeaturesOf(&q); features != 0 {
			t.Fatalf("a plain query has the features %b", features)
		}
		set(t, reflect.ValueOf(&q).Elem().FieldByIndex(field.Index))
		if plain.FeaturesOf(&q) == 0 {
			t.Errorf("FeaturesOf ignores Query.%s", field.Name)
		}
	}
}

// set gives a field a value that is not its default.
func set(t *testing.T, v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(2)
	case v.CanUint():
		v.SetUint(2)
	case v.CanFloat():
		v.SetFloat(2)
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case kind == reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case kind == reflect.Func:
		v.Set(reflect.MakeFunc(v.Type(), nil))
	default:
		t.Fatalf("cannot set a field of type %v", v.Type())
	}
}

func TestMalformedQueriesSuitNoLoop(t *testing.T) {
	type query = search.Query[int, float64]
	const everything = plain.Seed<<1 - 1
	one := []int{0}
	for _, q := range []query{
		{},
		{Starts: one, StartCosts: []float64{1, 2}},
		{Starts: one, StartCosts: []float64{-1}},
		{Starts: one, Weight: math.NaN()},
		{Starts: one, MaxExpanded: -1},
		{Starts: one, MaxMemory: -1},
		{Starts: one, MaxDepth: new(-1)},
		{Starts: one, MaxCost: new(math.NaN())},
	} {
		q.Goals = one
		_, err := plain.AStar(t.Context(), search.FromMap[int, float64](nil), q)
		if err == nil || plain.FeaturesOf(&q).Only(everything) {
			t.Errorf("%+v passes for a sound query: %v", q, err)
		}
	}
}
