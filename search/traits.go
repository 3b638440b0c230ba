package search

import (
	"reflect"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/optional"
)

// These are the optional interfaces less Extended, as an importer compiles a little for each
// method of each.
type (
	reverser[N comparable, C Cost]  interface{ Reverse() Graph[N, C] }
	validator[N comparable]         interface{ Validate(n N) error }
	separator[N comparable]         interface{ Separated(from, to N) bool }
	estimator[N comparable, C Cost] interface{ Estimate(from, goal N) C }
	reviser                         = interface{ Revision() uint64 }
	signChecker                     = interface{ CheckNonNegative() error }
	edgeTrier[N comparable, C Cost] interface {
		TryAppendEdges(dst []Edge[N, C], from N) ([]Edge[N, C], error)
	}
)

// A numberer is a graph that [WithNumbers] has made. Only the programs that call that compile its methods.
type numberer[N comparable, C Cost] interface {
	traits() traits[N, C]
	// list is NumberedEdges with an error, in the buffers of a side.
	list(s *side[N, C], from int32) ([]engine.Edge, error)
}

// traits holds the optional interfaces of a graph that a search may believe.
// Each of the others is nil.
type traits[N comparable, C Cost] struct {
	numbered   Numbered[N, C]
	reversible reverser[N, C]
	validator  validator[N]
	separator  separator[N]
	estimator  estimator[N, C]
	fallible   edgeTrier[N, C]
	editable   reviser
	signed     signChecker
	numberer   numberer[N, C]

	// These two are set even if they are inherited, for uses that cannot make a
	// path wrong: spelling a start or goal, and ranking nodes for Query.Closest.
	speller Numbered[N, C]
	ranker  estimator[N, C]
}

// traitsOf finds the optional interfaces of g, by the rules given at [Extended].
func traitsOf[N comparable, C Cost](g Graph[N, C]) (t traits[N, C]) {
	if wrapper, ok := g.(numberer[N, C]); ok {
		return wrapper.traits()
	}
	extended, ok := g.(Extended[N, C])
	if !ok {
		return t
	}
	t.editable, _ = g.(reviser)
	if !optional.IsSelf(g, extended.Self()) {
		return t
	}
	t.validator, _ = g.(validator[N])
	t.speller, _ = g.(Numbered[N, C])
	t.ranker, _ = g.(estimator[N, C])

	foreign := optional.Foreign(reflect.TypeOf(g))
	if foreign&optional.NumberedEdges == 0 {
		t.numbered = t.speller
	}
	if foreign&optional.Estimate == 0 {
		t.estimator = t.ranker
	}
	if foreign&optional.Reverse == 0 {
		t.reversible, _ = g.(reverser[N, C])
	}
	if foreign&optional.Separated == 0 {
		t.separator, _ = g.(separator[N])
	}
	if foreign&optional.TryAppendEdges == 0 {
		t.fallible, _ = g.(edgeTrier[N, C])
	}
	if foreign&optional.CheckNonNegative == 0 {
		t.signed, _ = g.(signChecker)
	}
	return t
}
