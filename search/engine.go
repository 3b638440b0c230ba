package search

// An algorithm chooses the engine for a problem, and starts it. Each is an empty
// struct, declared in the file that is named for it.
type algorithm[N comparable, C Cost] interface {
	start(t task[N, C]) (engine[N, C], error)
	// findsCheapest reports whether the algorithm orders its search by cost.
	findsCheapest() bool
}

// An engine is a search in progress. It owns its records and its queue, and keeps
// their memory from one query to the next.
type engine[N comparable, C Cost] interface {
	// advance searches until it reaches a goal, when it returns nil, or until it
	// runs out of nodes or the monitor stops it.
	advance() error
	// path returns the path to the goal that advance reached.
	path() (Result[N, C], error)
	// closestPath returns the path for Query.Closest, without calling the graph.
	closestPath() (Result[N, C], error)
	memoryUser
}

// A memoryUser has memory that counts toward Query.MaxMemory, and is worth reusing.
type memoryUser interface {
	// bytes returns the memory that this query has touched.
	bytes() int64
}

// A task is what an engine works with and does not own.
type task[N comparable, C Cost] struct {
	space   *space[N, C]
	problem *problem[N, C]
	monitor *monitor[N, C]
	paths   *pathMaker[N, C]
	spares  *spares[N, C]
}

// A selfLimiting algorithm has a default for Query.MaxExpanded, as it might never end.
type selfLimiting interface {
	defaultMaxExpanded() int
}

// A prover is an engine that can say, when it is stopped, what a path costs at least.
type prover[C Cost] interface {
	provenBound() C
}

// A handOver is an error from advance. It says that a limit has turned out to
// matter, and that another algorithm must take over from the start.
type handOver[N comparable, C Cost] struct{ to algorithm[N, C] }

func (handOver[N, C]) Error() string { return "another algorithm must take over" }

// spares holds the memory of earlier queries that this one can reuse.
type spares[N comparable, C Cost] struct {
	engines []memoryUser // those in use come first
	inUse   int
	reverse space[N, C] // for the backward half of a bidirectional search
}

// spareEngine returns an engine of type E that is not in use. The caller must reset it.
func spareEngine[E any, P interface {
	*E
	memoryUser
}, N comparable, C Cost](s *spares[N, C]) P {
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
type foregone[N comparable, C Cost] struct {
	task[N, C]
	goal int32 // a start that is a goal, or none if there is no path
}

func (f *foregone[N, C]) advance() error {
	if f.goal == none {
		return ErrNoPath
	}
	return nil
}

func (f *foregone[N, C]) path() (Result[N, C], error)        { return f.paths.pathOfOne(f.goal) }
func (f *foregone[N, C]) closestPath() (Result[N, C], error) { return f.paths.pathOfFirstStart() }
func (f *foregone[N, C]) bytes() int64                       { return 0 }
