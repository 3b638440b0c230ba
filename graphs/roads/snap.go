package roads

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/sphere"
	"github.com/pathfinder/pathfinder/search"
)

// A Snap is where a position was put on the roads.
type Snap struct {
	At       geo.LatLon
	Road     int
	Distance float64 // the metres from the position
}

// A stop is a position that has been snapped.
type stop struct {
	spot
	position sphere.Point
	distance float64
}

func (s stop) public() Snap { return Snap{At: s.place, Road: int(s.road), Distance: s.distance} }

// Snap returns the nearest point of the nearest open road. It gives [search.ErrBadNode] if the
// position is not on the globe, or no such road is within Options.MaxSnap. So does every query.
func (n *Network) Snap(position geo.LatLon) (Snap, error) {
	if !n.isMade() {
		return Snap{}, errUnmade
	}
	s, err := n.snap(position)
	if err != nil {
		return Snap{}, badEnd("the position", err)
	}
	return s.public(), nil
}

func badEnd(name string, cause error) error {
	return fmt.Errorf("%w: %s: %w", search.ErrBadNode, name, cause)
}

func (n *Network) snap(position geo.LatLon) (stop, error) {
	point, err := sphere.At(position.Lat, position.Lon)
	if err != nil {
		return stop{}, err
	}
	s, found := n.snapAmong(point, func(road int32) bool { return n.isOpen(forwardOn(road)) || n.isOpen(forwardOn(road).reverse()) })
	switch {
	case !found:
		return stop{}, fmt.Errorf("there is no open road for %v", position)
	case !n.isNear(s):
		return stop{}, fmt.Errorf("%v is %.1f m from the nearest open road, and MaxSnap is %v", position, s.distance, n.maxSnap)
	}
	return s, nil
}

func (n *Network) snapAmong(position sphere.Point, isWanted func(road int32) bool) (stop, bool) {
	at, distance, found := n.nearest(position, isWanted)
	return stop{spot: at, position: position, distance: distance}, found
}

func (n *Network) isNear(s stop) bool { return n.maxSnap == 0 || s.distance <= n.maxSnap }
