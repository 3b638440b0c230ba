package search

import (
	"reflect"

	"github.com/pathfinder/pathfinder/internal/optional"
)

// traits holds the optional interfaces of a graph that a search may believe.
// Each of the others is nil.
type traits[N comparable, C Cost] struct {
	numbered   Numbered[N, C]
	reversible Reversible[N, C]
	validator  Validator[N, C]
	separator  Separator[N, C]
	estimator  Estimator[N, C]
	fallible   Fallible[N, C]
	editable   Editable[N, C]
	signed     Signed[N, C]

	// These two are set even if they are inherited, for uses that cannot make a
	// path wrong: spelling a start or goal, and ranking nodes for Query.Closest.
	speller Numbered[N, C]
	ranker  Estimator[N, C]
}

// traitsOf finds the optional interfaces of g, by the rules given at [Extended].
func traitsOf[N comparable, C Cost](g Graph[N, C]) traits[N, C] {
	var t traits[N, C]
	extended, ok := g.(Extended[N, C])
	if !ok {
		return t
	}
	t.editable, _ = g.(Editable[N, C])
	if !optional.IsSelf(g, extended.Self()) {
		return t
	}
	t.validator, _ = g.(Validator[N, C])
	t.speller, _ = g.(Numbered[N, C])
	t.ranker, _ = g.(Estimator[N, C])

	foreign := optional.Foreign(reflect.TypeOf(g))
	if foreign&optional.NumberedEdges == 0 {
		t.numbered = t.speller
	}
	if foreign&optional.Estimate == 0 {
		t.estimator = t.ranker
	}
	if foreign&optional.Reverse == 0 {
		t.reversible, _ = g.(Reversible[N, C])
	}
	if foreign&optional.Separated == 0 {
		t.separator, _ = g.(Separator[N, C])
	}
	if foreign&optional.TryAppendEdges == 0 {
		t.fallible, _ = g.(Fallible[N, C])
	}
	if foreign&optional.CheckNonNegative == 0 {
		t.signed, _ = g.(Signed[N, C])
	}
	return t
}

// revisionOf returns the revision of a graph, or 0 if it is not Editable.
func revisionOf[N comparable, C Cost](g Editable[N, C]) uint64 {
	if g == nil {
		return 0
	}
	return g.Revision()
}
