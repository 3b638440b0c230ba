package roads

import (
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// setBans copies some bans, if they are well formed.
func (s *streets) setBans(bans [][]Leg) error {
	s.bans = make([][]leg, len(bans))
	for i, ban := range bans {
		if len(ban) < 2 {
			return fmt.Errorf("%w: ban %d has %d legs, but needs 2", search.ErrBadQuery, i, len(ban))
		}
		for j, l := range ban {
			if !s.hasRoad(l.Road) {
				return fmt.Errorf("ban %d: %w", i, s.noSuchRoad(l.Road))
			}
			if j > 0 && s.head(ban[j-1].number()) != s.tails[l.number()] {
				return fmt.Errorf("%w: in ban %d, %v does not begin where the leg before it ends", search.ErrBadQuery, i, l.number())
			}
			s.bans[i] = append(s.bans[i], l.number())
		}
	}
	return nil
}

// A banMatcher follows a route leg by leg, and notices any ban. It is the automaton of Aho and
// Corasick (1975), and takes time linear in the bans to make.
//
// A state is the longest end of the route that begins some ban. If there is none it is the junction,
// which is why the junctions are the first states.
type banMatcher struct {
	states []state
	after  []int32 // by leg: the state of a route that is just that leg
	longer map[extension]int32
}

type state struct {
	junction  int32
	lastLeg   leg   // or none
	shorter   int32 // the state of the next longest such end, or none
	isBanned  bool
	hasLonger bool
}

// An extension is a state and one more leg.
type extension struct {
	state int32
	leg   leg
}

// newBanMatcher returns one for the bans of some streets. If U-turns matter, every leg has a state.
func newBanMatcher(ctx context.Context, s *streets) (*banMatcher, error) {
	m := &banMatcher{states: make([]state, s.junctions), after: make([]int32, len(s.tails)), longer: map[extension]int32{}}
	for junction := range s.junctions {
		m.states[junction] = state{junction: junction, lastLeg: none, shorter: none}
	}
	begins := slices.Repeat([]bool{s.uTurnsMatter()}, len(s.tails))
	for _, ban := range s.bans {
		begins[ban[0]] = true
	}
	for l := range leg(len(s.tails)) {
		m.after[l] = s.head(l)
		if begins[l] {
			m.after[l] = m.add(state{junction: s.head(l), lastLeg: l, shorter: s.head(l)})
		}
	}

	// The bans grow side by side, as a state needs all the shorter ones.
	type growing struct {
		state int32
		rest  []leg
	}
	var queue []growing
	for _, ban := range s.bans {
		queue = append(queue, growing{state: m.after[ban[0]], rest: ban[1:]})
	}
	for i := 0; i < len(queue); i++ {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, err
		}
		g := queue[i]
		next := m.extend(g.state, g.rest[0])
		if len(g.rest) == 1 {
			m.states[next].isBanned = true
		} else {
			queue = append(queue, growing{state: next, rest: g.rest[1:]})
		}
	}
	return m, nil
}

// uTurnsMatter reports whether their cost can change a route. Only a ban makes one worth making.
// Saved files depend on this, as on all that shapes the turn graph.
func (s *streets) uTurnsMatter() bool { return s.uTurn > 0 && len(s.bans) > 0 }

func (m *banMatcher) add(s state) int32 {
	m.states = append(m.states, s)
	return int32(len(m.states) - 1)
}

// extend returns the state that is one leg longer than another, which it adds if it is new.
func (m *banMatcher) extend(from int32, l leg) int32 {
	if known, ok := m.longer[extension{from, l}]; ok {
		return known
	}
	shorter := m.step(m.states[from].shorter, l)
	added := m.add(state{junction: m.states[shorter].junction, lastLeg: l, shorter: shorter, isBanned: m.states[shorter].isBanned})
	m.states[from].hasLonger = true
	m.longer[extension{from, l}] = added
	return added
}

// step returns the state of a route after one more leg.
func (m *banMatcher) step(from int32, l leg) int32 {
	for ; from != none; from = m.states[from].shorter {
		if !m.states[from].hasLonger {
			continue
		}
		if next, ok := m.longer[extension{from, l}]; ok {
			return next
		}
	}
	return m.after[l]
}
