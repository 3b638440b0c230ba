package agents

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/search"
)

// A lacam searches the joint positions of all agents for a plan.
//
// It is LaCAM, lazy constraints addition search (Okumura, 2023): a depth-first search that asks
// a stepper for one successor at a time. Each time that it returns to a position, it dictates the
// moves of the first few agents in a new way, and in the end of all agents in every way. So it
// is complete, though the stepper's own move mostly does.
type lacam struct {
	*problem
	stepper stepper
	urgency []int32 // all agents, the furthest from its goal first

	seen   map[uint64]*position // by hash
	stack  []*position
	bytes  int64 // of the positions
	beside int64 // the bytes that the caller keeps meanwhile
}

// A position is where all the agents are at one time.
type position struct {
	nodes  []int32 // by agent
	order  []int32 // the agents by priority: those longest away from their goals come first
	parent *position
	hash   uint64
	twin   *position // another with the same hash

	// The next successor has a move dictated for each of the first agents in order. A move is
	// an index in the agent's edges, or their number for a wait.
	dictated []int32
}

// solve returns a path for each agent.
func (p *problem) solve() ([]path, error) {
	return newLacam(p).run(p.starts, math.MaxInt)
}

func newLacam(p *problem) *lacam {
	l := &lacam{problem: p, seen: map[uint64]*position{}}
	l.stepper = stepper{net: p.net, random: p.random, setback: math.MaxInt32, movers: make([]mover, len(p.goals))}
	l.stepper.cover()
	for agent := range int32(len(p.goals)) {
		l.stepper.movers[agent] = mover{goal: p.goals[agent], swaps: true, table: &p.tables[agent]}
		l.urgency = append(l.urgency, agent)
	}
	return l
}

// run returns paths to the goals from the given nodes, or none if that takes more than so many tries.
func (l *lacam) run(from []int32, tries int) ([]path, error) {
	const restartOdds = 1000
	defer l.forget()
	slices.SortFunc(l.urgency, func(a, b int32) int {
		return cmp.Or(cmp.Compare(l.tables[b].at(from[b]), l.tables[a].at(from[a])), cmp.Compare(a, b))
	})
	root := l.reach(nil, from)
	l.stack = []*position{root}
	next := make([]int32, len(from))
	for len(l.stack) > 0 {
		at := l.stack[len(l.stack)-1]
		if slices.Equal(at.nodes, l.goals) {
			return pathsTo(at), nil
		}
		if len(at.dictated) > len(at.nodes) {
			l.stack = l.stack[:len(l.stack)-1]
			continue
		}
		if err := l.meter.check(l.beside + l.bytes + memory.Of(l.stack)); err != nil || tries == 0 {
			return nil, err
		}
		tries--
		l.meter.expanded++
		if !l.step(at, next) {
			continue
		}
		known := len(l.seen)
		successor := l.reach(at, next)
		// Going back to the root now and then gets the search out of a bad corner.
		if len(l.seen) == known && l.stepper.random.Uint64()%restartOdds == 0 {
			successor = root
		}
		if successor != at {
			l.stack = append(l.stack, successor)
		}
	}
	return nil, fmt.Errorf("%w: the agents block each other", search.ErrNoPath)
}

// forget drops the positions of a search.
func (l *lacam) forget() {
	clear(l.seen)
	l.stack = nil
	l.bytes = 0
}

// step tries the next way to leave a position. If that works, it writes where it leads.
func (l *lacam) step(at *position, next []int32) bool {
	s := &l.stepper
	for agent, node := range at.nodes {
		s.place(int32(agent), node)
	}
	obeyed := l.dictate(at)
	ok := obeyed == len(at.dictated)
	for i := 0; ok && i < len(at.order); i++ {
		ok = s.move(at.order[i])
	}
	for agent := range int32(len(next)) {
		next[agent] = s.movers[agent].next
		s.lift(agent)
	}
	l.advance(at, min(obeyed+1, len(at.dictated)))
	return ok
}

// dictate makes the dictated moves up to the first that is impossible, and returns how many it made.
func (l *lacam) dictate(at *position) int {
	for i, move := range at.dictated {
		agent := at.order[i]
		node := at.nodes[agent]
		edges := l.net.out.of(node)
		first := int(uint16(bits.RotateLeft64(at.hash, 7*i))) // each position tries them in its own order
		if edge := (first + int(move)) % (len(edges) + 1); edge < len(edges) {
			node = edges[edge]
		}
		if l.tables[agent].at(node) == unreachable || !l.stepper.mayEnter(agent, node) {
			return i
		}
		l.stepper.claim(agent, node)
	}
	return len(at.dictated)
}

// advance counts the dictated moves on like an odometer, to the next that differ in the first n.
// After the last way to move so many agents comes the first way to move one more.
func (l *lacam) advance(at *position, n int) {
	clear(at.dictated[n:])
	for i := n - 1; i >= 0; i-- {
		at.dictated[i]++
		if int(at.dictated[i]) <= len(l.net.out.of(at.nodes[at.order[i]])) {
			return
		}
		at.dictated[i] = 0
	}
	at.dictated = append(at.dictated, 0)
	l.bytes += 8
}

// reach returns the position with the given nodes, and makes it if it is new.
func (l *lacam) reach(parent *position, nodes []int32) *position {
	const overhead = 144 // a position and its place in the map
	hash := hashOf(nodes)
	for p := l.seen[hash]; p != nil; p = p.twin {
		if slices.Equal(p.nodes, nodes) {
			return p
		}
	}
	p := &position{nodes: slices.Clone(nodes), order: make([]int32, 0, len(nodes)), parent: parent, hash: hash, twin: l.seen[hash]}
	before := l.urgency
	if parent != nil {
		before = parent.order
	}
	for _, agent := range before {
		if nodes[agent] != l.goals[agent] {
			p.order = append(p.order, agent)
		}
	}
	for _, agent := range l.urgency {
		if nodes[agent] == l.goals[agent] {
			p.order = append(p.order, agent)
		}
	}
	l.seen[hash] = p
	l.bytes += overhead + 8*int64(len(nodes))
	return p
}

func hashOf(nodes []int32) (hash uint64) {
	for _, node := range nodes {
		hash = bits.RotateLeft64((hash^uint64(node))*0x9e3779b97f4a7c15, 29)
	}
	return hash
}

// pathsTo returns the paths from the root to the position in which all agents are at their goals.
func pathsTo(end *position) []path {
	time := 0
	for p := end.parent; p != nil; p = p.parent {
		time++
	}
	paths := make([]path, len(end.nodes))
	for p := end; p != nil; p, time = p.parent, time-1 {
		for agent, node := range p.nodes {
			// Going back in time, a path begins to be written when the agent is about to leave its goal.
			if paths[agent] == nil && (p.parent == nil || p.parent.nodes[agent] != node) {
				paths[agent] = make(path, time+1)
			}
			if paths[agent] != nil {
				paths[agent][time] = node
			}
		}
	}
	return paths
}
