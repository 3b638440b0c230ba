package ch

// hubDegree is the most arcs in one direction that a node can have and not be a hub. The
// build never reads through a hub's arcs on behalf of one neighbour, because doing so for
// each would take quadratic time.
const hubDegree = 256

// A remainder is the graph of the nodes that are not contracted yet.
type remainder struct {
	neighbours [2][][]neighbour // by direction and node
	work       int64            // arcs looked at, by the whole build
}

// A neighbour is an arc of a remainder, as one of its ends sees it.
type neighbour struct {
	weight weight
	node   int32 // the other end
	twin   int32 // the arc's index among the neighbours of that end
	arc    int32
	hops   int32 // the edges that it stands for
}

func newRemainder(nodes int32) remainder {
	return remainder{neighbours: [2][][]neighbour{make([][]neighbour, nodes), make([][]neighbour, nodes)}}
}

func (g *remainder) isHub(node int32, d direction) bool {
	return len(g.neighbours[d][node]) > hubDegree
}

// connect adds an arc, or puts it in place of a heavier parallel one. It reports whether it
// did either, which it does not if the arc could be on no cheapest path.
func (g *remainder) connect(tail int32, out neighbour) bool {
	head := out.node
	if head == tail || out.weight >= infinite {
		return false
	}
	outs, ins := &g.neighbours[forward][tail], &g.neighbours[backward][head]
	in := out
	in.node = tail
	in.twin = g.indexOf(tail, head)
	if in.twin == none {
		in.twin = int32(len(*outs))
		out.twin = int32(len(*ins))
		*outs = append(*outs, out)
		*ins = append(*ins, in)
		return true
	}
	old := (*outs)[in.twin]
	if old.weight <= out.weight {
		return false
	}
	out.twin = old.twin
	(*outs)[in.twin] = out
	(*ins)[out.twin] = in
	return true
}

// indexOf returns the index of head among the forward neighbours of tail, or none. Between
// two hubs it does not look, as a parallel arc does no harm.
func (g *remainder) indexOf(tail, head int32) int32 {
	outs, ins := g.neighbours[forward][tail], g.neighbours[backward][head]
	if min(len(outs), len(ins)) > hubDegree {
		return none
	}
	g.work += int64(min(len(outs), len(ins)))
	if len(ins) < len(outs) {
		for _, in := range ins {
			if in.node == tail {
				return in.twin
			}
		}
		return none
	}
	for i, out := range outs {
		if out.node == head {
			return int32(i)
		}
	}
	return none
}

// remove takes a node out, in constant time for each of its arcs.
func (g *remainder) remove(node int32) {
	for d := range direction(2) {
		own := g.neighbours[d][node]
		for i := range own {
			// The last entry of the other end's list takes the place of the twin.
			theirs := &g.neighbours[d.opposite()][own[i].node]
			last := (*theirs)[len(*theirs)-1]
			(*theirs)[own[i].twin] = last
			g.neighbours[d][last.node][last.twin].twin = own[i].twin
			*theirs = (*theirs)[:len(*theirs)-1]
		}
		g.neighbours[d][node] = nil
	}
}
