package roads

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/internal/sealed"
)

// The payload is described in docs/saved-files.md.
var format = sealed.Format{Name: "road network", Magic: "PFNDR-RD", Version: 1}

// WriteTo writes the whole network, with its traffic, in a format that is versioned and checksummed.
func (n *Network) WriteTo(w io.Writer) (int64, error) {
	if !n.isMade() {
		return 0, errUnmade
	}
	return format.WriteCounted(w, n.encode(), n.hierarchy.Encode())
}

// Save writes what [Network.WriteTo] does to a file, atomically.
func (n *Network) Save(path string) error {
	if !n.isMade() {
		return errUnmade
	}
	return format.Save(path, n.encode(), n.hierarchy.Encode())
}

// encode returns all of the payload but the hierarchy.
func (n *Network) encode() []byte {
	var e encoder
	e.putFloats(n.uTurn, n.maxSnap)
	e.putInts(n.junctions, n.roadCount(), int32(len(n.bans)))
	e.putInts(n.tails...)
	e.putInts(n.firstPlace...)
	for _, p := range n.places {
		e.putFloats(p.Lat, p.Lon)
	}
	e.putFloats(n.seconds...)
	for _, ban := range n.bans {
		e.putInts(int32(len(ban)))
		for _, l := range ban {
			e.putInts(int32(l))
		}
	}
	e.putInts(n.index.segments...)
	return e
}

// Read reads what [Network.WriteTo] wrote, in linear time. A file that is damaged gives a *graphs.ParseError.
func Read(r io.Reader) (*Network, error) {
	const mostBytes = 1 << 36
	payload, err := format.Read(r, mostBytes)
	if err != nil {
		return nil, err
	}
	n, err := decode(&decoder{data: payload})
	if err != nil {
		return nil, format.Damaged(err.Error())
	}
	return n, nil
}

var errMalformed = errors.New("its parts do not fit together")

func decode(d *decoder) (*Network, error) {
	ctx := context.Background()
	s := &streets{uTurn: d.float(), maxSnap: d.float()}
	s.junctions = d.int()
	roads, banCount := d.int(), d.int()
	if roads > mostRoads || s.junctions > 2*roads || !d.decodeShapes(&s.layout, roads) {
		return nil, errMalformed
	}
	seconds := make([]float64, 2*roads)
	for l := range seconds {
		seconds[l] = d.float()
	}
	bans := d.bans(banCount)
	order := d.ints(len(s.places) - int(roads))
	if d.failed {
		return nil, errMalformed
	}
	if err := errors.Join(s.setBans(bans), s.checkNumbers(seconds), s.measure(ctx)); err != nil {
		return nil, err
	}
	for _, segment := range order {
		if int(segment) >= len(s.places) || !s.isSegment(segment) {
			return nil, errMalformed
		}
	}

	var indexing sync.WaitGroup
	indexing.Go(func() { s.index = newIndex(&s.layout, order) })
	defer indexing.Wait()
	if err := s.makeTurnGraph(ctx); err != nil {
		return nil, err
	}
	costs, _ := s.edgeCosts(ctx, seconds) // that context never ends
	h, err := numbered.Decode(d.data, &s.turns.Graph, costs)
	return newNetwork(s, seconds, h), err
}

// decodeShapes decodes the junctions and the places of some roads, and reports whether they are well formed.
func (d *decoder) decodeShapes(y *layout, roads int32) bool {
	y.tails = d.ints(2 * int(roads))
	y.firstPlace = d.ints(int(roads) + 1)
	if d.failed || y.firstPlace[0] != 0 || !d.has(int(y.firstPlace[roads]), 16) {
		return false
	}
	for road := range roads {
		l := forwardOn(road)
		if y.lastPlace(road) <= y.firstPlace[road] || max(y.tails[l], y.head(l)) >= y.junctions {
			return false
		}
	}
	y.places = make([]geo.LatLon, y.firstPlace[roads])
	for i := range y.places {
		y.places[i] = geo.LatLon{Lat: d.float(), Lon: d.float()}
	}
	return true
}

func (d *decoder) bans(count int32) (bans [][]Leg) {
	for i := int32(0); i < count && !d.failed; i++ {
		var ban []Leg
		for _, l := range d.ints(int(d.int())) {
			ban = append(ban, leg(l).public())
		}
		bans = append(bans, ban)
	}
	return bans
}

// An encoder appends to a payload.
type encoder []byte

func (e *encoder) putInts(numbers ...int32) {
	for _, n := range numbers {
		*e = binary.LittleEndian.AppendUint32(*e, uint32(n))
	}
}

func (e *encoder) putFloats(numbers ...float64) {
	for _, x := range numbers {
		*e = binary.LittleEndian.AppendUint64(*e, math.Float64bits(x))
	}
}

// A decoder takes a payload apart. Past the end, or for a negative integer, it fails and gives 0.
type decoder struct {
	data   []byte // what is left
	failed bool
}

// has reports whether so many items of some size are left, and fails if not.
func (d *decoder) has(count, size int) bool {
	if count > len(d.data)/size {
		d.failed = true
		return false
	}
	return true
}

func (d *decoder) float() float64 {
	if !d.has(1, 8) {
		return 0
	}
	bits := binary.LittleEndian.Uint64(d.data)
	d.data = d.data[8:]
	return math.Float64frombits(bits)
}

func (d *decoder) int() int32 {
	if numbers := d.ints(1); numbers != nil {
		return numbers[0]
	}
	return 0
}

func (d *decoder) ints(count int) []int32 {
	if !d.has(count, 4) {
		return nil
	}
	numbers := make([]int32, count)
	for i := range numbers {
		numbers[i] = int32(binary.LittleEndian.Uint32(d.data[4*i:]))
		if numbers[i] < 0 {
			d.failed = true
			return nil
		}
	}
	d.data = d.data[4*count:]
	return numbers
}
