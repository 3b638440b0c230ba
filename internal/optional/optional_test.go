package optional_test

import (
	"reflect"
	"testing"

	"github.com/pathfinder/pathfinder/internal/optional"
)

// The methods are small, so that the compiler inlines them into its wrappers.
type base struct{ n int }

func (base) AppendEdges() int     { return 1 }
func (base) Reverse() int         { return 2 }
func (b *base) Separated() int    { return b.n }
func (*base) NumberedEdges() bool { return true }

type unchanged struct{ *base }

type changed struct{ *base }

func (c changed) AppendEdges() int { return c.base.AppendEdges() }

type byValue struct{ base }

func (*byValue) AppendEdges() int { return 3 }
func (b *byValue) Reverse() int   { return b.base.Reverse() }

type deep struct{ changed }

func (deep) Separated() int { return 4 }

type generic[T any] struct {
	*base
	item T
}

func (g *generic[T]) AppendEdges() T { return g.item }
func (g generic[T]) Reverse() T      { return g.item }

type aroundGeneric struct{ *generic[string] }

func (aroundGeneric) AppendEdges() int { return 5 }

type reversible interface {
	AppendEdges() int
	Reverse() int
}

type behindInterface struct{ reversible }

func (behindInterface) AppendEdges() int { return 6 }

// A compass is no graph, so its estimate is meant for whatever embeds it.
type compass struct{}

func (compass) Estimate() int { return 7 }

type guided struct{ compass }

func (guided) AppendEdges() int { return 8 }

func TestForeign(t *testing.T) {
	const all = optional.Reverse | optional.Separated | optional.NumberedEdges
	for _, c := range []struct {
		graph interface{ isGraph() }
		want  optional.Methods
	}{
		{&base{}, 0},
		{unchanged{}, 0},
		{changed{}, all},
		{&changed{}, all},
		{&byValue{}, all &^ optional.Reverse},
		{deep{}, all &^ optional.Separated},
		{&generic[int]{}, all &^ optional.Reverse},
		{aroundGeneric{}, all},
		{behindInterface{}, optional.Reverse},
		{guided{}, 0},
	} {
		if got := optional.Foreign(reflect.TypeOf(c.graph)); got != c.want {
			t.Errorf("%T: foreign methods %05b, want %05b", c.graph, got, c.want)
		}
	}
}

func (base) isGraph()            {}
func (behindInterface) isGraph() {}
func (guided) isGraph()          {}
