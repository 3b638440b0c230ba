package ch

import (
	"context"
	"errors"
	"io"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sealed"
	"github.com/pathfinder/pathfinder/search"
)

// The payloads are described in docs/saved-files.md.
var (
	builtFormat      = sealed.Format{Name: "contraction hierarchy", Magic: "PFNDR-CH", Version: 1}
	customizedFormat = sealed.Format{Name: builtFormat.Name, Magic: builtFormat.Magic, Version: 2}
	topologyFormat   = sealed.Format{Name: "hierarchy topology", Magic: "PFNDR-CT", Version: 1}
)

// Save writes h, without its graph, to a file, atomically. The format is versioned and
// checksummed. A customized hierarchy is saved with its costs and closed edges.
func (h *Hierarchy[N, C]) Save(path string) error {
	if !isMade(h) {
		return errUnmade
	}
	format, payload := h.router.encode(numberingOf(h.source))
	return format.Save(path, payload)
}

// WriteTo writes what [Hierarchy.Save] puts in a file.
func (h *Hierarchy[N, C]) WriteTo(w io.Writer) (int64, error) {
	if !isMade(h) {
		return 0, errUnmade
	}
	format, payload := h.router.encode(numberingOf(h.source))
	return format.WriteCounted(w, payload)
}

func (rt *router) encode(n numbering) (sealed.Format, []byte) {
	m := &rt.metric
	e := encoder{numbering: n}
	format := builtFormat
	if m.isCustomized() {
		format = customizedFormat
		e.data = n.fingerprint(m.arithmetic.Max, nil)
		e.putMetric(m)
	} else {
		e.data = n.fingerprint(m.arithmetic.Max, m.costs)
	}
	e.putPlan(&rt.plan)
	return format, e.data
}

// Read reads what [Hierarchy.Save] wrote, in linear time. A file that is damaged, or was made from a
// graph with other edges than g, or in another order, gives a *graphs.ParseError. Read checks that
// each shortcut is a path of g, but relies on the checksum to tell that none is missing.
//
// A customized hierarchy brings its own costs, so those of g may differ. As for [Build], none may be
// negative.
func Read[N comparable, C search.Cost](r io.Reader, g *adjacency.Graph[N, C]) (*Hierarchy[N, C], error) {
	ctx := context.Background()
	src, costs, err := newSource(ctx, g)
	if err != nil {
		return nil, err
	}
	rt, err := readRouter(ctx, r, numberingOf(src), num.ArithmeticOf[C](), costs)
	if err != nil {
		return nil, err
	}
	return &Hierarchy[N, C]{source: src, router: rt}, nil
}

// readRouter reads a hierarchy for a graph that has the given costs.
func readRouter(ctx context.Context, r io.Reader, n numbering, a num.Arithmetic, costs []num.Wide) (*router, error) {
	d, version, err := openSaved(r, customizedFormat, builtFormat.Version, n)
	if err != nil {
		return nil, err
	}
	customized := version == customizedFormat.Version
	if customized {
		costs = nil // the file has its own
	}
	if !d.skip(n.fingerprint(a.Max, costs)) {
		return nil, anotherGraph(builtFormat)
	}
	var m metric
	if customized {
		m = d.nextMetric(a)
	} else {
		m = newMetric(a, costs, nil)
	}
	p := d.lastPlan()
	if err := d.finish(); err != nil {
		return nil, builtFormat.Damaged(err.Error())
	}
	rt, err := assemble(ctx, n.net, m, p)
	if err != nil {
		return nil, builtFormat.Damaged(err.Error())
	}
	return rt, nil
}

// Save writes t, without its graph, to a file, atomically. The format is versioned and checksummed.
func (t *Topology[N, C]) Save(path string) error {
	if !t.isMade() {
		return errUnmade
	}
	return topologyFormat.Save(path, t.skeleton.encode(numberingOf(t.source)))
}

// WriteTo writes what [Topology.Save] puts in a file.
func (t *Topology[N, C]) WriteTo(w io.Writer) (int64, error) {
	if !t.isMade() {
		return 0, errUnmade
	}
	return topologyFormat.WriteCounted(w, t.skeleton.encode(numberingOf(t.source)))
}

// encode writes only the ranking, as finding it is the slow part of Prepare.
func (sk *skeleton) encode(n numbering) []byte {
	e := encoder{numbering: n, data: n.fingerprint(0, nil)}
	e.putRanking(sk.ranking)
	return e.data
}

// ReadTopology reads what [Topology.Save] wrote. A file that is damaged, or was made from a graph
// with other edges than g, or in another order, gives a *graphs.ParseError. The costs of g and
// their type may differ, but none may be negative.
func ReadTopology[N comparable, C search.Cost](r io.Reader, g *adjacency.Graph[N, C]) (*Topology[N, C], error) {
	ctx := context.Background()
	src, _, err := newSource(ctx, g)
	if err != nil {
		return nil, err
	}
	sk, err := readSkeleton(ctx, r, numberingOf(src))
	if err != nil {
		return nil, err
	}
	return newTopology(ctx, src, sk)
}

func readSkeleton(ctx context.Context, r io.Reader, n numbering) (*skeleton, error) {
	d, _, err := openSaved(r, topologyFormat, topologyFormat.Version, n)
	if err != nil {
		return nil, err
	}
	if !d.skip(n.fingerprint(0, nil)) {
		return nil, anotherGraph(topologyFormat)
	}
	ranking := d.nextRanking()
	if err := d.finish(); err != nil {
		return nil, topologyFormat.Damaged(err.Error())
	}
	shape, err := n.net.undirected(ctx)
	if err != nil {
		return nil, topologyFormat.Damaged(err.Error())
	}
	sk, err := newSkeleton(ctx, n.net, shape, ranking)
	if err != nil {
		return nil, topologyFormat.Damaged(err.Error())
	}
	return sk, nil
}

// openSaved returns a decoder for the payload of a file, and its version. It reads no more than a
// file for this graph could hold.
func openSaved(r io.Reader, format sealed.Format, oldest uint32, n numbering) (*decoder, uint32, error) {
	payload, version, err := format.ReadSince(r, oldest, n.maxPayload())
	if errors.Is(err, sealed.ErrTooLong) {
		return nil, 0, input.Errorf("the %s is too long: it is damaged, or was built from another graph", format.Name)
	}
	if err != nil {
		return nil, 0, err
	}
	return &decoder{numbering: n, data: payload}, version, nil
}

func anotherGraph(format sealed.Format) error {
	return input.Errorf("the %s was built from another graph", format.Name)
}
