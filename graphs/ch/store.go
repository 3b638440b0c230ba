package ch

import (
	"context"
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

const (
	maxPayload     = 1 << 35
	incompleteFlag = 1
)

// Save writes h, without its graph, to a file, atomically. The format is versioned and
// checksummed. A customized hierarchy is saved with its costs and closed edges.
func (h *Hierarchy[N, C]) Save(path string) error {
	if !h.isMade() {
		return errUnmade
	}
	format, payload := h.encode()
	return format.Save(path, payload)
}

// WriteTo writes what [Hierarchy.Save] puts in a file.
func (h *Hierarchy[N, C]) WriteTo(w io.Writer) (int64, error) {
	if !h.isMade() {
		return 0, errUnmade
	}
	format, payload := h.encode()
	return format.WriteCounted(w, payload)
}

func (h *Hierarchy[N, C]) encode() (sealed.Format, []byte) {
	e := encoder{numbering: h.net.savedNumbering()}
	format := builtFormat
	if h.metric.isCustomized() {
		format = customizedFormat
		e.data = h.net.fingerprint(e.numbering, num.Max[C](), nil)
		encodeMetric(&e, &h.metric)
	} else {
		e.data = h.net.fingerprint(e.numbering, num.Max[C](), h.metric.costs)
	}
	var flags int32
	if h.plan.incomplete {
		flags = incompleteFlag
	}
	e.put(flags)
	e.putRanking(h.plan.ranking)
	for _, s := range h.plan.shortcuts {
		e.putArc(s.first)
		e.putArc(s.second)
	}
	return format, e.data
}

// Read reads what [Hierarchy.Save] wrote. A file that is damaged, or was made from a graph with
// other edges than g, or in another order, gives a *graphs.ParseError. A customized hierarchy
// brings its own costs, so those of g do not matter to it.
func Read[N comparable, C search.Cost](r io.Reader, g *adjacency.Graph[N, C]) (*Hierarchy[N, C], error) {
	ctx := context.Background()
	net, costs, err := newNetwork(ctx, g)
	if err != nil {
		return nil, err
	}
	payload, version, err := customizedFormat.ReadSince(r, builtFormat.Version, maxPayload)
	if err != nil {
		return nil, err
	}
	d := decoder{data: payload, numbering: net.savedNumbering()}
	if version == customizedFormat.Version {
		costs = nil
	}
	if !d.skip(net.fingerprint(d.numbering, num.Max[C](), costs)) {
		return nil, anotherGraph(builtFormat)
	}
	m := newMetric(costs, nil)
	if version == customizedFormat.Version {
		m = decodeMetric[C](&d)
	}
	p := plan{incomplete: d.next()&incompleteFlag != 0}
	p.ranking = d.nextRanking()
	for d.err == nil && len(d.data) > 0 {
		p.shortcuts = append(p.shortcuts, shortcut{first: d.nextArc(), second: d.nextArc()})
	}
	if d.err != nil {
		return nil, builtFormat.Damaged(d.err.Error())
	}
	h, err := assemble(ctx, net, m, p)
	if err != nil {
		return nil, builtFormat.Damaged(err.Error())
	}
	return h, nil
}

// Save writes t, without its graph, to a file, atomically. The format is versioned and checksummed.
func (t *Topology[N, C]) Save(path string) error {
	if !t.isMade() {
		return errUnmade
	}
	return topologyFormat.Save(path, t.encode())
}

// WriteTo writes what [Topology.Save] puts in a file.
func (t *Topology[N, C]) WriteTo(w io.Writer) (int64, error) {
	if !t.isMade() {
		return 0, errUnmade
	}
	return topologyFormat.WriteCounted(w, t.encode())
}

// encode writes only the ranking, as finding it is the slow part of Prepare.
func (t *Topology[N, C]) encode() []byte {
	e := encoder{numbering: t.net.savedNumbering()}
	e.data = t.net.fingerprint(e.numbering, 0, nil)
	e.putRanking(t.ranking)
	return e.data
}

// ReadTopology reads what [Topology.Save] wrote. A file that is damaged, or was made from a graph
// with other edges than g, or in another order, gives a *graphs.ParseError. The costs of g and
// their type do not matter.
func ReadTopology[N comparable, C search.Cost](r io.Reader, g *adjacency.Graph[N, C]) (*Topology[N, C], error) {
	ctx := context.Background()
	net, _, err := newNetwork(ctx, g)
	if err != nil {
		return nil, err
	}
	payload, err := topologyFormat.Read(r, maxPayload)
	if err != nil {
		return nil, err
	}
	d := decoder{data: payload, numbering: net.savedNumbering()}
	if !d.skip(net.fingerprint(d.numbering, 0, nil)) {
		return nil, anotherGraph(topologyFormat)
	}
	ranking := d.nextRanking()
	if len(d.data) > 0 {
		d.fail(errWrongSize)
	}
	if d.err != nil {
		return nil, topologyFormat.Damaged(d.err.Error())
	}
	shape, err := net.undirected(ctx)
	if err != nil {
		return nil, err
	}
	t, err := newTopology(ctx, net, shape, ranking)
	if err != nil {
		return nil, topologyFormat.Damaged(err.Error())
	}
	return t, nil
}

func anotherGraph(format sealed.Format) error {
	return input.Errorf("the %s was built from another graph", format.Name)
}
