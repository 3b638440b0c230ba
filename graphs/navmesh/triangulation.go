package navmesh

import (
	"cmp"
	"iter"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A vertex is an index in a triangulation's points.
type vertex = int32

// An edge is one side of a line between two vertices. It runs anticlockwise round the triangle on
// its left, and also stands for that triangle.
type edge int32

// none stands for an index where there is none.
const none = -1

// twin returns the edge that runs the other way.
func (e edge) twin() edge { return e ^ 1 }

// isFrame reports whether e is a side of the frame, or the twin of one, which has no triangle.
func (e edge) isFrame() bool { return e < frameDiagonal }

// A triangulation cuts a rectangular frame into triangles. An edge keeps its number when it is flipped.
type triangulation struct {
	points  []Point
	leaving []edge // by vertex: any edge from it
	edges   []edgeEntry
}

type edgeEntry struct {
	from vertex
	next edge // in its triangle
}

const (
	// The frame has the first vertices and edges. Its diagonal comes after its sides.
	frameVertices = 4
	frameDiagonal = 8
	frameEdges    = 10

	edgesPerVertex = 6 // that each of the others adds
)

// newTriangulation returns the two triangles of a frame that is well clear of a box, with room for some vertices.
func newTriangulation(b box, vertices int) *triangulation {
	size := b.size()
	margin := cmp.Or(max(size.X, size.Y, b.magnitude()*0x1p-30), 1)
	low, high := b.min.minus(Point{margin, margin}), b.max.plus(Point{margin, margin})
	t := &triangulation{
		points:  append(make([]Point, 0, frameVertices+vertices), low, Point{high.X, low.Y}, high, Point{low.X, high.Y}),
		leaving: append(make([]edge, 0, frameVertices+vertices), 0, 2, 4, 6),
		edges:   make([]edgeEntry, frameEdges, frameEdges+edgesPerVertex*vertices),
	}
	for v, side := range t.leaving {
		t.stretch(side, vertex(v), vertex(v+1)%frameVertices)
	}
	const diagonal edge = frameDiagonal
	t.stretch(diagonal, 2, 0)
	t.join(0, 2, diagonal)
	t.join(4, 6, diagonal.twin())
	return t
}

// allEdges yields every edge, but stops early if the context of a meter ends.
func (t *triangulation) allEdges(meter *budget.Meter) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for e := range edge(len(t.edges)) {
			if e%4096 == 0 && meter.Poll() != nil || !yield(e) {
				return
			}
		}
	}
}

func (t *triangulation) next(e edge) edge     { return t.edges[e].next }
func (t *triangulation) previous(e edge) edge { return t.next(t.next(e)) }
func (t *triangulation) from(e edge) vertex   { return t.edges[e].from }
func (t *triangulation) to(e edge) vertex     { return t.from(e.twin()) }
func (t *triangulation) tail(e edge) Point    { return t.points[t.from(e)] }
func (t *triangulation) head(e edge) Point    { return t.points[t.to(e)] }

// apex returns the point of an edge's triangle that is not on the edge.
func (t *triangulation) apex(e edge) Point { return t.head(t.next(e)) }

// around returns the next edge from the same vertex, anticlockwise. That must not be a vertex of the frame.
func (t *triangulation) around(e edge) edge { return t.previous(e).twin() }

// sides returns the edges of a triangle.
func (t *triangulation) sides(e edge) [3]edge { return [3]edge{e, t.next(e), t.previous(e)} }

// side returns the orientation of a point to an edge, which is 1 on the side of its triangle.
func (t *triangulation) side(e edge, p Point) int { return orientation(t.tail(e), t.head(e), p) }

// stretch gives an edge and its twin their ends.
func (t *triangulation) stretch(e edge, from, to vertex) {
	t.edges[e].from = from
	t.edges[e.twin()].from = to
}

// join makes a triangle of three edges.
func (t *triangulation) join(a, b, c edge) {
	t.edges[a].next = b
	t.edges[b].next = c
	t.edges[c].next = a
}

// addVertex adds a vertex and its edges, which are in no triangle until split is called.
func (t *triangulation) addVertex(p Point) vertex {
	t.points = append(t.points, p)
	t.leaving = append(t.leaving, edge(len(t.edges)))
	t.edges = append(t.edges, make([]edgeEntry, edgesPerVertex)...)
	return vertex(len(t.points) - 1)
}

// split joins a new vertex to those of a triangle that holds it.
func (t *triangulation) split(e edge, v vertex) {
	sides := t.sides(e)
	spokes := [3]edge{t.leaving[v], t.leaving[v] + 2, t.leaving[v] + 4}
	for i, side := range sides {
		t.stretch(spokes[i], v, t.from(side))
		t.join(spokes[i], side, spokes[(i+1)%3].twin())
	}
}

// flip makes an edge the other diagonal of its two triangles.
func (t *triangulation) flip(e edge) {
	near, far := t.sides(e), t.sides(e.twin())
	t.leaving[t.from(near[1])] = near[1]
	t.leaving[t.from(far[1])] = far[1]
	t.stretch(e, t.from(far[2]), t.from(near[2]))
	t.join(e, near[2], far[1])
	t.join(e.twin(), far[2], near[1])
}

// locate walks from a triangle to one that holds a point of the frame, perhaps on its outline.
// Where it could leave by two sides it picks one by chance, so it cannot go round for ever
// (Devillers, Pion and Teillaud, 2002).
func (t *triangulation) locate(e edge, p Point) edge {
	if t.side(e, p) < 0 {
		e = e.twin()
	}
	for dice := uint32(1); ; dice = dice*1664525 + 1013904223 {
		first, second := t.next(e), t.previous(e)
		if dice>>31 == 1 {
			first, second = second, first
		}
		switch {
		case t.side(first, p) < 0:
			e = first.twin()
		case t.side(second, p) < 0:
			e = second.twin()
		default:
			return e
		}
	}
}
