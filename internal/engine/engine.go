package engine

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/num"
)

// An Algorithm chooses the engine for a problem, and starts it. Each is a variable
// beside its engine, so that the linker can drop those that a program does not use.
type Algorithm struct {
	start         func(task) (engine, error)
	findsCheapest bool // whether it orders its search by cost
	maxExpanded   int  // its default, if it might never end
}

// A Lister is an algorithm that yields several paths, and last any error.
type Lister func(ctx context.Context, r *Run, yield func(Result, error) bool)

// A Grower is an algorithm that makes a tree of the nodes in reach.
type Grower func(ctx context.Context, r *Run, nodes NodeSet) (Tree, error)

// An engine is a search in progress. It owns its records and its queue, and keeps
// their memory from one query to the next.
type engine interface {
	// advance searches until it reaches a goal, when it returns nil, or until it
	// runs out of nodes or the monitor stops it. A further call goes on from there.
	advance() error
	// path returns the path to the goal that advance reached.
	path() ([]Step, error)
	// closestPath returns the path for Query.Closest, without calling the graph.
	closestPath() ([]Step, error)
	memoryUser
}

// A memoryUser has memory that counts toward Query.MaxMemory, and is worth reusing.
type memoryUser interface {
	// bytes returns the memory that this query has touched.
	bytes() int64
}

// A prover is an engine that can say, when it is stopped, what a path costs at least.
type prover interface {
	provenBound() Cost
}

// A task is what an engine works with and does not own.
type task struct {
	num.Arithmetic
	space   *space
	problem *problem
	monitor *monitor
	spares  *spares
}

// edgesToExpand returns the edges that leave the slot at the end of a route, if the monitor admits
// expanding that. The hottest loops have it written out.
func (t *task) edgesToExpand(routes forest, id, slot int32) ([]Edge, error) {
	if t.monitor.due() {
		if err := t.monitor.admit(routes, id); err != nil {
			return nil, err
		}
	}
	edges, err := t.space.edges(slot)
	if err == nil {
		t.monitor.count(len(edges))
	}
	return edges, err
}

// A handOver is an error from advance. It says that a limit has turned out to
// matter, and starts the engine that must take over from the beginning.
type handOver func(task) (engine, error)

func (handOver) Error() string { return "another algorithm must take over" }

// spares holds the memory of earlier queries that this one can reuse.
type spares struct {
	engines []memoryUser // those in use come first
	inUse   int
	reverse space // for the backward half of a bidirectional search
	hops    []hop
	steps   []Step
}

// spareEngine returns an engine of type E that is not in use. The caller must reset it.
func spareEngine[E any, P interface {
	*E
	memoryUser
}](s *spares) P {
	i := s.inUse
	for ; i < len(s.engines); i++ {
		if _, fits := s.engines[i].(P); fits {
			break
		}
	}
	if i == len(s.engines) {
		s.engines = append(s.engines, P(new(E)))
	}
	s.engines[i], s.engines[s.inUse] = s.engines[s.inUse], s.engines[i]
	spare := s.engines[s.inUse]
	s.inUse++
	return spare.(P)
}

// A foregone engine gives an answer that needs no search.
type foregone struct {
	task
	goal int32 // a start that is a goal, or none if there is no path
}

func (f *foregone) advance() error {
	if f.goal == none {
		return ErrNoPath
	}
	return nil
}

func (f *foregone) path() ([]Step, error)        { return f.pathOfOne(f.goal) }
func (f *foregone) closestPath() ([]Step, error) { return f.pathOfFirstStart() }
func (f *foregone) bytes() int64                 { return 0 }
