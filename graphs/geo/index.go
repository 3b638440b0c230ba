package geo

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/sphere"
	"github.com/pathfinder/pathfinder/search"
)

// An Index finds the node nearest to a position. It is a k-d tree (Bentley, 1975) of points
// in three dimensions, where the nearest by a straight line is also the nearest over the
// globe. It is immutable, and safe for concurrent use.
type Index[N comparable] struct {
	nodes []N // in the order given
	root  *cell
}

// A site is where a node is.
type site struct {
	point sphere.Point
	node  int // in Index.nodes
}

// A cell of the tree is a box that holds either two smaller cells or a few sites.
type cell struct {
	low, high   sphere.Point // opposite corners of the box
	left, right *cell
	sites       []site
}

// leafSize is the most sites that a cell holds itself.
const leafSize = 16

// NewIndex indexes the given nodes, in about O(n log n). Each needs a place, and there must
// be at least one. To snap only to nodes between which there are routes, give it the first
// of adjacency.Graph.StrongComponents.
func NewIndex[N comparable](nodes iter.Seq[N], places map[N]LatLon) (*Index[N], error) {
	listed, points, err := sphere.LocateAll(places, nodes)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, errNoNodes
	}
	sites := make([]site, len(points))
	for i, point := range points {
		sites[i] = site{point: point, node: i}
	}
	return &Index[N]{nodes: listed, root: newCell(sites)}, nil
}

var errNoNodes = fmt.Errorf("%w: an index needs at least one node", search.ErrBadQuery)

// newCell makes a tree of some sites, which it reorders, by halving the longest side of
// their box.
func newCell(sites []site) *cell {
	c := &cell{low: sites[0].point, high: sites[0].point}
	for _, s := range sites {
		for axis, value := range s.point {
			c.low[axis] = min(c.low[axis], value)
			c.high[axis] = max(c.high[axis], value)
		}
	}
	switch {
	case len(sites) <= leafSize:
		c.sites = sites
	case c.low == c.high:
		// Of many nodes at one place, only the first can be the answer.
		c.sites = []site{slices.MinFunc(sites, func(a, b site) int { return cmp.Compare(a.node, b.node) })}
	default:
		middle := c.partition(sites)
		c.left = newCell(sites[:middle])
		c.right = newCell(sites[middle:])
	}
	return c
}

// partition moves the sites in the lower half of the box to the front, and returns how
// many they are. Neither half is empty.
func (c *cell) partition(sites []site) int {
	longest := 0
	for axis := range c.low {
		if c.high[axis]-c.low[axis] > c.high[longest]-c.low[longest] {
			longest = axis
		}
	}
	low, high := c.low[longest], c.high[longest]
	count := 0
	for i, s := range sites {
		if s.point[longest]-low < high-s.point[longest] {
			sites[i], sites[count] = sites[count], s
			count++
		}
	}
	return count
}

// Nearest returns the node nearest to a position, and its [Distance] from there. Of several
// nodes at one place it returns the first given. It typically takes O(log n), and does not
// allocate. A position that is not on the globe gives search.ErrBadQuery.
func (x *Index[N]) Nearest(position LatLon) (node N, metres float64, err error) {
	if x == nil || x.root == nil {
		return node, 0, errNoNodes
	}
	target, err := sphere.At(position.Lat, position.Lon)
	if err != nil {
		return node, 0, fmt.Errorf("%w: %w", search.ErrBadQuery, err)
	}
	s := nearestSearch{target: target, squaredChord: math.Inf(1)}
	s.visit(x.root)
	return x.nodes[s.best.node], sphere.EarthRadius * target.Angle(&s.best.point), nil
}

// A nearestSearch holds the site nearest to a target, of those seen so far.
type nearestSearch struct {
	target       sphere.Point
	best         site
	squaredChord float64 // from target to best
}

// visit looks at the sites under a cell. It takes the nearer half first, which mostly
// rules the other out.
func (s *nearestSearch) visit(c *cell) {
	if c.left == nil {
		s.scan(c.sites)
		return
	}
	near, far := c.left, c.right
	toNear, toFar := s.squaredGap(near), s.squaredGap(far)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear <= s.squaredChord {
		s.visit(near)
	}
	if toFar <= s.squaredChord {
		s.visit(far)
	}
}

func (s *nearestSearch) scan(sites []site) {
	for i := range sites {
		squared := s.target.SquaredChord(&sites[i].point)
		if squared < s.squaredChord || squared == s.squaredChord && sites[i].node < s.best.node {
			s.best = sites[i]
			s.squaredChord = squared
		}
	}
}

// squaredGap returns the square of the distance from the target to a cell's box.
func (s *nearestSearch) squaredGap(c *cell) float64 {
	var closest sphere.Point
	for axis := range closest {
		closest[axis] = min(max(s.target[axis], c.low[axis]), c.high[axis])
	}
	return s.target.SquaredChord(&closest)
}
