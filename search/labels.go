package search

// labels lets a frontier keep several routes to one node.
//
// One route is not enough when a search orders by one measure and is limited in
// another: the cheapest route to a node may be too deep to go on, while a dearer
// one is not. A labelled frontier therefore searches routes, and keeps each that
// no other to the same node equals or beats in both measures (Hansen, 1980).
type labels[C Cost] struct {
	byCost, byDepth bool // the measures that matter

	all   []label[C]
	heads records[C] // per slot, its first label as parent
	edges []Edge[int32, C]
}

type label[C Cost] struct {
	slot, depth int32
	next        int32 // another label of the slot, or none
	cost        C
}

// estimated is the cost in a head whose estimate has been asked for.
const estimated = 1

func (ls *labels[C]) reset() {
	ls.all = ls.all[:0]
	ls.heads.reset(0)
}

func (ls *labels[C]) bytes() int64 {
	const labelBytes = 24
	return int64(len(ls.all))*labelBytes + ls.heads.Bytes()
}

// covers reports whether route a makes route b useless.
func (ls *labels[C]) covers(a, b *label[C]) bool {
	return (!ls.byCost || a.cost <= b.cost) && (!ls.byDepth || a.depth <= b.depth)
}

// labelEdges turns the edges of a label's slot into edges to new labels.
func (f *frontier[N, C]) labelEdges(id int32, edges []Edge[int32, C]) ([]Edge[int32, C], error) {
	ls, from := &f.labels, f.labels.all[id]
	ls.edges = ls.edges[:0]
	for _, e := range edges {
		cost, follow, err := f.step(from.slot, from.cost, e)
		if err != nil {
			return nil, err
		}
		if !follow {
			continue
		}
		if e.To = f.addLabel(label[C]{slot: e.To, depth: from.depth + 1, cost: cost}); e.To != none {
			ls.edges = append(ls.edges, e)
		}
	}
	return ls.edges, nil
}

// addLabel returns the id of a new route, or none if a known one covers it.
func (f *frontier[N, C]) addLabel(l label[C]) int32 {
	ls := &f.labels
	ls.heads.Reserve(int(l.slot) + 1)
	head := ls.heads.Touch(l.slot)
	if head.state == unseen {
		*head = record[C]{parent: none, state: open}
	}
	for link := &head.parent; *link != none; {
		switch old := &ls.all[*link]; {
		case ls.covers(old, &l):
			return none
		case ls.covers(&l, old):
			// Closed at no cost, it is neither expanded nor queued.
			if r := f.records.Touch(*link); r.state < closed {
				r.cost, r.state = 0, closed
			}
			*link = old.next
		default:
			link = &old.next
		}
	}
	l.next, head.parent = head.parent, int32(len(ls.all))
	ls.all = append(ls.all, l)
	f.records.Reserve(len(ls.all))
	return head.parent
}
