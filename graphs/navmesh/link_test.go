package navmesh

import "testing"

func TestAFullCacheKeepsWhatItHas(t *testing.T) {
	var c linkCache
	c.reset(3)
	c.put(0, 5, make([]link, mostLinks-1))
	c.put(1, halfTurn, []link{{to: 7}})
	c.put(2, 5, []link{{to: 8}})
	if links, ok := c.get(1, halfTurn); !ok || len(links) != 1 || links[0].to != 7 {
		t.Errorf("the last link that fits is %v, %v", links, ok)
	}
	_, isWider := c.get(0, 6)
	_, isBeyond := c.get(2, 5)
	if isWider || isBeyond {
		t.Error("the cache claims links that it does not have")
	}
}

func TestPathsThatTieKeepBothWaysOn(t *testing.T) {
	r := record{cost: 1, parent: 1, widest: [2]angle{incoming: 9}, isExpanded: true}
	if !r.arrive(link{to: exitOf(0, outgoing), widest: 4}, 2, 1+1e-15) || r != (record{cost: 1, parent: 1, widest: [2]angle{9, 4}}) {
		t.Errorf("after a tie the record is %+v", r)
	}
	if !r.arrive(link{to: exitOf(0, outgoing), widest: 3}, 3, 0.5) || r != (record{cost: 0.5, parent: 3, widest: [2]angle{0, 3}}) {
		t.Errorf("after a shorter path the record is %+v", r)
	}
}
