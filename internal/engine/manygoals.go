package engine

import "errors"

// fewGoals is the most goals for which estimates are taken to be worth their calls.
const fewGoals = 16

// hasCostlyEstimates reports whether each estimate takes many calls of the heuristic.
func (p *problem) hasCostlyEstimates() bool { return p.IsGuided && p.Aims > fewGoals && !p.FIFO }

// isBetterUnguided reports whether a search that cannot be a race should do without costly
// estimates. A numbered graph is finite, so UCS is sure to end there, and likely sooner.
func (t *task) isBetterUnguided() bool {
	return t.problem.hasCostlyEstimates() && t.space.layout.IsNumbered
}

// startGuided starts a search whose ranking uses estimates.
func startGuided(t task, r ranking) engine {
	if !t.problem.hasCostlyEstimates() {
		return startRanked(t, r, false)
	}
	blind := t.rankBy(byCost)
	blind.seeksClosest = false // that would need the estimates

	e := spareEngine[race](t.spares)
	*e = race{task: t, guided: startRanked(t, r, false), blind: startRanked(t, blind, false)}
	e.credit = -int64(len(t.problem.starts)) * int64(t.problem.Aims)
	e.beginTurn()
	return e
}

// A race is the engine for a guided search toward many goals.
//
// Each estimate then calls the heuristic once for every goal, which on a map often costs
// far more than it saves. In a puzzle it may still be the only way to finish. So the
// guided search takes turns with UCS, and the first to reach a goal wins. The turns keep
// the calls of the heuristic to a fraction of the edges that UCS lists.
type race struct {
	task
	guided engine
	blind  engine

	running   engine // whose turn it is
	before    Stats  // at the beginning of that turn
	credit    int64  // how many calls of the heuristic UCS has paid for
	blindQuit bool   // whether UCS has left the race
}

func (r *race) advance() error {
	for {
		err := r.running.advance()
		switch {
		case errors.Is(err, errTurnOver):
			r.endTurn()
		case err != nil && !r.monitor.Paused && r.running == r.blind && r.problem.Closest:
			r.blindQuit = true // only the guided search can tell which node is closest
		default:
			return err
		}
		r.beginTurn()
	}
}

func (r *race) beginTurn() {
	const blindTurn = 64 // expansions
	r.before = r.monitor.stats
	switch {
	case r.blindQuit:
		r.running = r.guided
		r.monitor.beginTurn(0)
	case r.credit >= 0:
		r.running = r.guided
		r.monitor.beginTurn(1)
	default:
		r.running = r.blind
		r.monitor.beginTurn(blindTurn)
	}
}

func (r *race) endTurn() {
	const edgesPerCall = 4
	now := r.monitor.stats
	if r.running == r.guided {
		estimates := max(now.Stored-r.before.Stored, 1)
		r.credit -= int64(estimates) * int64(r.problem.Aims)
		return
	}
	r.credit += int64(now.Generated-r.before.Generated) / edgesPerCall
	// The guided search may need little memory, so UCS must not use it all.
	r.blindQuit = now.PeakMemory > r.monitor.MaxMemory/2
}

func (r *race) path() ([]Step, error)        { return r.running.path() }
func (r *race) closestPath() ([]Step, error) { return r.guided.closestPath() }
func (r *race) bytes() int64                 { return r.guided.bytes() + r.blind.bytes() }
