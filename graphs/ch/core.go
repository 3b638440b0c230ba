package ch

import "github.com/pathfinder/pathfinder/internal/pq"

// This file goes on with an upwardSearch in the core, where links lead every way. It is
// UCS, from all the ranks at which the climb entered the core.

// meetInCore is bidirectional UCS. It stops once no path can be lighter than the best.
func (s *upwardSearch) meetInCore() error {
	if int(s.graph.core) == len(s.labels) {
		return nil
	}
	s.enterCore(forward)
	s.enterCore(backward)
	ahead, behind := &s.heaps[forward], &s.heaps[backward]
	for ahead.Len() > 0 && behind.Len() > 0 && s.add(weight(ahead.Min().Key), weight(behind.Min().Key)) < s.best {
		d := forward
		if behind.Len() < ahead.Len() {
			d = backward
		}
		if err := s.expandNearest(d); err != nil {
			return err
		}
	}
	return nil
}

// searchCore finds the lightest way to all of the core that is in reach.
func (s *upwardSearch) searchCore(d direction) error {
	s.enterCore(d)
	for s.heaps[d].Len() > 0 {
		if err := s.expandNearest(d); err != nil {
			return err
		}
	}
	return nil
}

// enterCore queues the ranks of the core that the climb has reached.
func (s *upwardSearch) enterCore(d direction) {
	s.heaps[d].Reset()
	for _, rank := range s.reached {
		if w := s.labels[rank][d].weight; rank >= s.graph.core && w < infinite {
			s.heaps[d].Push(pq.Item[int32]{Key: uint64(w), Value: rank})
		}
	}
}

// expandNearest takes a rank off a heap, and relaxes its links unless the entry is stale.
func (s *upwardSearch) expandNearest(d direction) error {
	entry := s.heaps[d].Pop()
	rank, base := entry.Value, weight(entry.Key)
	if base != s.labels[rank][d].weight {
		return nil
	}
	if err := s.admit(); err != nil {
		return err
	}
	links := s.graph.at(rank, d)
	s.count(links)
	for _, l := range links {
		w := s.add(base, l.weight)
		to := &s.labels[l.rank]
		if w >= to[d].weight {
			continue
		}
		if *to == unreached {
			s.reached = append(s.reached, l.rank)
		}
		to[d] = label{weight: w, parent: rank}
		s.heaps[d].Push(pq.Item[int32]{Key: uint64(w), Value: l.rank})
		s.meetAt(l.rank)
	}
	return nil
}
