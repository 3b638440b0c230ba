package main

import (
	"context"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/search"
)

// A service answers queries from any goroutine, and takes updates from one.
type service struct {
	current atomic.Pointer[ch.Hierarchy[string, int]]

	topology *ch.Topology[string, int]
	seconds  []int // by edge id
	closed   []int // edge ids
}

func newService(ctx context.Context, g *adjacency.Graph[string, int]) (*service, error) {
	topology, err := ch.Prepare(ctx, g, nil)
	if err != nil {
		return nil, err
	}
	s := &service{topology: topology}
	for _, road := range g.Edges() {
		s.seconds = append(s.seconds, road.Cost)
	}
	return s, s.publish(ctx)
}

func (s *service) delay(ctx context.Context, road, seconds int) error {
	s.seconds[road] += seconds
	return s.publish(ctx)
}

func (s *service) closeRoad(ctx context.Context, road int) error {
	s.closed = append(s.closed, road)
	return s.publish(ctx)
}

// publish puts a new hierarchy in place. Queries that have the old one finish with it.
func (s *service) publish(ctx context.Context) error {
	h, err := s.topology.CustomizeWithout(ctx, s.seconds, s.closed)
	if err != nil {
		return err
	}
	s.current.Store(h)
	return nil
}

// askOften stands in for a stream of requests.
func (s *service) askOften(ctx context.Context, trip search.Query[string, int]) error {
	for range 1000 {
		if _, err := s.current.Load().FindQuery(ctx, trip); err != nil {
			return err
		}
	}
	return nil
}
