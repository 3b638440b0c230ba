package agents

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A lacam searches the configurations of all agents for a plan.
//
// It is LaCAM, lazy constraints addition search (Okumura, 2023): a depth-first search that asks
// a stepper for one successor at a time. Each time that it returns to a configuration, it fixes
// the moves of the first few agents in a new way, and in the end of all agents in every way. So
// it is complete, though the stepper's own choice mostly does.
type lacam struct {
	*problem
	stepper stepper
	urgency []int32 // all agents, the furthest from its goal first

	seen  map[uint64]*configuration // by hash
	stack []*configuration          // the root is first
}

// A configuration is where all the agents are at one time.
type configuration struct {
	nodes  []int32 // by agent
	order  []int32 // the agents by priority: those longest away from their goals come first
	parent *configuration
	hash   uint64
	twin   *configuration // another with the same hash

	// constraints fix the moves of the first agents in order, for the next successor. Each counts
	// through its agent's edges and the wait.
	constraints []int32
}

// isExhausted reports whether every successor has been tried, with all agents constrained.
func (c *configuration) isExhausted() bool { return len(c.constraints) > len(c.nodes) }

// begin returns a search from the given nodes to the goals.
func (p *problem) begin(from []int32) *lacam {
	l := &lacam{problem: p, seen: map[uint64]*configuration{}}
	l.stepper = stepper{net: p.net, random: p.random, setback: math.MaxInt32, spots: p.spots}
	for agent, goal := range p.goals {
		l.stepper.movers = append(l.stepper.movers, mover{goal: goal, swaps: true, table: &p.tables[agent]})
		l.urgency = append(l.urgency, int32(agent))
	}
	slices.SortFunc(l.urgency, func(a, b int32) int {
		return cmp.Or(cmp.Compare(p.tables[b].at(from[b]), p.tables[a].at(from[a])), cmp.Compare(a, b))
	})
	root, _ := l.reach(nil, from)
	l.push(root)
	return l
}

// end tells the meter that the search is over.
func (l *lacam) end() { l.meter.configurationBytes = 0 }

// advance goes on with the search. It returns nil if so many more tries find no plan.
func (l *lacam) advance(tries int) ([]path, error) {
	const restartOdds = 1000
	next := make([]int32, len(l.goals))
	for len(l.stack) > 0 {
		at := l.stack[len(l.stack)-1]
		switch {
		case slices.Equal(at.nodes, l.goals):
			return pathsTo(at), nil
		case at.isExhausted():
			l.pop()
			continue
		case tries == 0:
			return nil, nil
		}
		if err := l.meter.check(0); err != nil {
			return nil, err
		}
		tries--
		l.meter.expanded++
		if !l.step(at, next) {
			continue
		}
		successor, isNew := l.reach(at, next)
		// Going back to the root now and then gets the search out of a bad corner.
		if !isNew && l.random.Uint64()%restartOdds == 0 {
			successor = l.stack[0]
		}
		if successor != at {
			l.push(successor)
		}
	}
	return nil, fmt.Errorf("%w: the agents block each other", search.ErrNoPath)
}

// stackEntryBytes allows for the old array of a stack that grows.
const stackEntryBytes = 20

func (l *lacam) push(c *configuration) {
	l.stack = append(l.stack, c)
	l.meter.configurationBytes += stackEntryBytes
}

func (l *lacam) pop() {
	l.stack = l.stack[:len(l.stack)-1]
	l.meter.configurationBytes -= stackEntryBytes
}

// step tries the next way to leave a configuration. If that works, it writes where it leads.
func (l *lacam) step(at *configuration, next []int32) bool {
	s := &l.stepper
	for agent, node := range at.nodes {
		s.place(int32(agent), node)
	}
	obeyed := l.obey(at)
	ok := obeyed == len(at.constraints)
	for i := 0; ok && i < len(at.order); i++ {
		ok = s.move(at.order[i])
	}
	for agent := range int32(len(next)) {
		next[agent] = s.movers[agent].next
		s.lift(agent)
	}
	l.nextConstraints(at, min(obeyed+1, len(at.constraints)))
	return ok
}

// obey makes the constrained moves up to the first that is impossible, and returns how many it made.
func (l *lacam) obey(at *configuration) int {
	for i, count := range at.constraints {
		agent := at.order[i]
		node := at.nodes[agent]
		edges := l.net.out.of(node)
		first := int(uint16(bits.RotateLeft64(at.hash, i))) // as good as random, and the same at each visit
		if edge := (first + int(count)) % (len(edges) + 1); edge < len(edges) {
			node = edges[edge]
		}
		if l.tables[agent].at(node) == unreachable || !l.stepper.mayEnter(agent, node) {
			return i
		}
		l.stepper.claim(agent, node)
	}
	return len(at.constraints)
}

// nextConstraints counts on like an odometer, to the next constraints that differ in the first n.
// The rest are 0, as a move that is impossible is so from the first time that it is tried.
// After the last way to move so many agents comes the first way to move one more.
func (l *lacam) nextConstraints(at *configuration, n int) {
	const constraintBytes = 8 // with spare room
	for i := n - 1; i >= 0; i-- {
		at.constraints[i]++
		if int(at.constraints[i]) <= len(l.net.out.of(at.nodes[at.order[i]])) {
			return
		}
		at.constraints[i] = 0
	}
	at.constraints = append(at.constraints, 0)
	l.meter.configurationBytes += constraintBytes
}

// reach returns the configuration with the given nodes, and makes it if it is new.
func (l *lacam) reach(parent *configuration, nodes []int32) (c *configuration, isNew bool) {
	const overhead, perAgent = 160, 8 // bytes, with its place in the map
	hash := hashOf(nodes)
	for c := l.seen[hash]; c != nil; c = c.twin {
		if slices.Equal(c.nodes, nodes) {
			return c, false
		}
	}
	c = &configuration{nodes: slices.Clone(nodes), order: l.orderAt(parent, nodes), parent: parent, hash: hash, twin: l.seen[hash]}
	l.seen[hash] = c
	l.meter.configurationBytes += overhead + perAgent*int64(len(nodes))
	return c, true
}

// orderAt returns the order of the agents at some nodes: that of the step before, but with those at their goals last.
func (l *lacam) orderAt(parent *configuration, nodes []int32) []int32 {
	before := l.urgency
	if parent != nil {
		before = parent.order
	}
	order := make([]int32, 0, len(nodes))
	for _, agent := range before {
		if nodes[agent] != l.goals[agent] {
			order = append(order, agent)
		}
	}
	for _, agent := range l.urgency {
		if nodes[agent] == l.goals[agent] {
			order = append(order, agent)
		}
	}
	return order
}

func hashOf(nodes []int32) (hash uint64) {
	for _, node := range nodes {
		hash = bits.RotateLeft64((hash^uint64(node))*0x9e3779b97f4a7c15, 29)
	}
	return hash
}

// pathsTo returns the paths from the root to the configuration in which all agents are at their goals.
func pathsTo(end *configuration) []path {
	time := 0
	for c := end.parent; c != nil; c = c.parent {
		time++
	}
	paths := make([]path, len(end.nodes))
	for c := end; c != nil; c, time = c.parent, time-1 {
		for agent, node := range c.nodes {
			// Going back in time, an agent's first move is its last arrival.
			if paths[agent] == nil && (c.parent == nil || c.parent.nodes[agent] != node) {
				paths[agent] = make(path, time+1)
			}
			if paths[agent] != nil {
				paths[agent][time] = node
			}
		}
	}
	return paths
}
