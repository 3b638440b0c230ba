package roads

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/internal/sphere"
	"github.com/pathfinder/pathfinder/search"
)

// A leg is a Leg as a number: twice its road, and one more if it is backward.
type leg int32

// none stands for a leg, a node or a road where there is none.
const none = -1

func forwardOn(road int32) leg { return leg(2 * road) }
func (l leg) road() int32      { return int32(l >> 1) }
func (l leg) isBackward() bool { return l&1 == 1 }
func (l leg) reverse() leg     { return l ^ 1 }
func (l leg) public() Leg      { return Leg{Road: int(l.road()), Backward: l.isBackward()} }
func legsOf(road int32) [2]leg { return [2]leg{forwardOn(road), forwardOn(road).reverse()} }

func (l Leg) number() leg {
	if l.Backward {
		return forwardOn(int32(l.Road)).reverse()
	}
	return forwardOn(int32(l.Road))
}

func (l leg) String() string {
	if l.isBackward() {
		return fmt.Sprintf("road %d, backward,", l.road())
	}
	return fmt.Sprintf("road %d, forward,", l.road())
}

// A layout is where the roads run. Junctions count from 0 in the order in which roads name them.
type layout struct {
	junctions  int32
	tails      []int32      // by leg: the junction that it leaves
	firstPlace []int32      // the shape of road i is places[firstPlace[i]:firstPlace[i+1]]
	places     []geo.LatLon // a segment, from one place to the next, has the index of the first

	// These follow from the places.
	points []sphere.Point // by place
	roadOf []int32        // by place
	metres []float64      // by road
}

// These keep every number within an int32.
const mostRoads, mostPlaces = 1 << 26, math.MaxInt32 - 1

func (y *layout) roadCount() int32           { return int32(len(y.tails) / 2) }
func (y *layout) hasRoad(road int) bool      { return road >= 0 && road < int(y.roadCount()) }
func (y *layout) head(l leg) int32           { return y.tails[l.reverse()] }
func (y *layout) lastPlace(road int32) int32 { return y.firstPlace[road+1] - 1 }

func (y *layout) noSuchRoad(road int) error {
	return fmt.Errorf("%w: there is no road %d among %d", search.ErrBadQuery, road, y.roadCount())
}

// setRoads copies the junctions and the shapes of some roads.
func (y *layout) setRoads(ctx context.Context, roads []Road) error {
	places := int64(0)
	for i, road := range roads {
		if len(road.Shape) < 2 {
			return fmt.Errorf("%w: the shape of road %d has %d places, but needs both its ends", search.ErrBadQuery, i, len(road.Shape))
		}
		places += int64(len(road.Shape))
	}
	if len(roads) > mostRoads || places > mostPlaces {
		return fmt.Errorf("%w: %d roads with %d places", graphs.ErrTooLarge, len(roads), places)
	}
	y.tails = make([]int32, 0, 2*len(roads))
	y.firstPlace = make([]int32, 1, len(roads)+1)
	y.places = make([]geo.LatLon, 0, places)
	numbers := make(map[int64]int32, len(roads))
	for i, road := range roads {
		if err := budget.PollAt(ctx, i); err != nil {
			return err
		}
		for _, id := range [2]int64{road.From, road.To} {
			junction, isKnown := numbers[id]
			if !isKnown {
				junction = y.junctions
				numbers[id] = junction
				y.junctions++
			}
			y.tails = append(y.tails, junction)
		}
		y.places = append(y.places, road.Shape...)
		y.firstPlace = append(y.firstPlace, int32(len(y.places)))
	}
	return nil
}

// measure works out what follows from the places, on all cores.
func (y *layout) measure(ctx context.Context) error {
	const batch = 512
	y.points = make([]sphere.Point, len(y.places))
	y.roadOf = make([]int32, len(y.places))
	y.metres = make([]float64, y.roadCount())
	return parallel.Try(int(y.roadCount())/batch+1, func(i int) error {
		for road := int32(i * batch); road < min(int32(i+1)*batch, y.roadCount()); road++ {
			if err := y.measureRoad(road); err != nil {
				return fmt.Errorf("%w: in road %d, %w", search.ErrBadNode, road, err)
			}
		}
		return ctx.Err()
	})
}

func (y *layout) measureRoad(road int32) (err error) {
	for i := y.firstPlace[road]; i <= y.lastPlace(road); i++ {
		y.points[i], err = sphere.At(y.places[i].Lat, y.places[i].Lon)
		if err != nil {
			return err
		}
		y.roadOf[i] = road
	}
	y.metres[road] = y.metresTo(road, y.lastPlace(road))
	return nil
}

// checkJoints refuses roads that do not meet where they are said to, as when a shape is reversed.
func (y *layout) checkJoints(roads []Road) error {
	const mostMetres = 10
	firstInto := slices.Repeat([]leg{none}, int(y.junctions))
	for l := range leg(len(y.tails)) {
		first := &firstInto[y.head(l)]
		if *first == none {
			*first = l
		}
		a, b := y.endOf(*first).place, y.endOf(l).place
		if a != b && geo.Distance(a, b) > mostMetres {
			id := roads[l.road()].To
			if l.isBackward() {
				id = roads[l.road()].From
			}
			return fmt.Errorf("%w: junction %d is at %v by the shape of road %d, but at %v by that of road %d", search.ErrBadQuery, id, a, first.road(), b, l.road())
		}
	}
	return nil
}

// metresOf returns the length of a segment.
func (y *layout) metresOf(segment int32) float64 {
	return float64(sphere.EarthRadius * y.points[segment].Angle(&y.points[segment+1]))
}

// metresTo returns how far along a road one of its places is.
func (y *layout) metresTo(road, place int32) (metres float64) {
	for segment := y.firstPlace[road]; segment < place; segment++ {
		metres += y.metresOf(segment)
	}
	return metres
}
