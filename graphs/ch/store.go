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

// The payloads are described in docs/formats.md and docs/roads.md.
var (
	builtFormat      = sealed.Format{Name: "contraction hierarchy", Magic: "PFNDR-CH", Version: 1}
	customizedFormat = sealed.Format{Name: builtFormat.Name, Magic: builtFormat.Magic, Version: 2}
	topologyFormat   = sealed.Format{Name: "hierarchy topology", Magic: "PFNDR-CT", Version: 1}
)

// Save writes h, without its graph, to a file, atomically. The format is versioned and
// checksummed. A customized hierarchy is saved with its costs and closed edges.
func (h *Hierarchy[N, C]) Save(path string) error {
	if !h.isMade() {
		return errUnmade
	}
	format, payload := encodeRouter(h.router, h.source.savedNumbering())
	return format.Save(path, payload)
}

// WriteTo writes what [Hierarchy.Save] puts in a file.
func (h *Hierarchy[N, C]) WriteTo(w io.Writer) (int64, error) {
	if !h.isMade() {
		return 0, errUnmade
	}
	format, payload := encodeRouter(h.router, h.source.savedNumbering())
	return format.WriteCounted(w, payload)
}

func encodeRouter[C search.Cost](rt *router[C], n numbering) (sealed.Format, []byte) {
	largest := num.Key(num.Max[C]())
	e := encoder{numbering: n}
	format := builtFormat
	if rt.metric.isCustomized() {
		format = customizedFormat
		e.data = n.fingerprint(largest, nil)
		encodeMetric(&e, &rt.metric)
	} else {
		e.data = n.fingerprint(largest, rt.metric.key)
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
	d, version, err := openSaved(r, customizedFormat, builtFormat.Version, src.savedNumbering())
	if err != nil {
		return nil, err
	}
	var m metric[C]
	var costKey func(edge int32) uint64
	if version == builtFormat.Version {
		m = newMetric(costs, nil)
		costKey = m.key
	}
	if !d.skip(d.numbering.fingerprint(num.Key(num.Max[C]()), costKey)) {
		return nil, anotherGraph(builtFormat)
	}
	if version == customizedFormat.Version {
		m = decodeMetric[C](d)
	}
	rt, err := decodeRouter(ctx, d, m)
	if err != nil {
		return nil, builtFormat.Damaged(err.Error())
	}
	return &Hierarchy[N, C]{source: src, router: rt}, nil
}

// decodeRouter returns the router for the plan that ends a payload.
func decodeRouter[C search.Cost](ctx context.Context, d *decoder, m metric[C]) (*router[C], error) {
	p := d.lastPlan()
	if err := d.finish(); err != nil {
		return nil, err
	}
	return assemble(ctx, d.numbering.net, m, p)
}

// Save writes t, without its graph, to a file, atomically. The format is versioned and checksummed.
func (t *Topology[N, C]) Save(path string) error {
	if !t.isMade() {
		return errUnmade
	}
	return topologyFormat.Save(path, encodeSkeleton(t.skeleton, t.source.savedNumbering()))
}

// WriteTo writes what [Topology.Save] puts in a file.
func (t *Topology[N, C]) WriteTo(w io.Writer) (int64, error) {
	if !t.isMade() {
		return 0, errUnmade
	}
	return topologyFormat.WriteCounted(w, encodeSkeleton(t.skeleton, t.source.savedNumbering()))
}

// encodeSkeleton writes only the ranking, as finding it is the slow part of Prepare.
func encodeSkeleton(sk *skeleton, n numbering) []byte {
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
	d, _, err := openSaved(r, topologyFormat, topologyFormat.Version, src.savedNumbering())
	if err != nil {
		return nil, err
	}
	if !d.skip(d.numbering.fingerprint(0, nil)) {
		return nil, anotherGraph(topologyFormat)
	}
	sk, err := decodeSkeleton(ctx, d)
	if err != nil {
		return nil, topologyFormat.Damaged(err.Error())
	}
	return newTopology(ctx, src, sk)
}

// decodeSkeleton returns the skeleton for the ranking that ends a payload.
func decodeSkeleton(ctx context.Context, d *decoder) (*skeleton, error) {
	r := d.nextRanking()
	if err := d.finish(); err != nil {
		return nil, err
	}
	net := d.numbering.net
	shape, err := net.undirected(ctx)
	if err != nil {
		return nil, err
	}
	return newSkeleton(ctx, net, shape, r)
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
