package main

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

const (
	levels, side, roomSide = 5, 250, 25
	stairsPerLevel, doors  = 6, 200
	allKeys                = 0b111
)

// A base is floors of square rooms, with a doorway in the middle of each wall.
type base struct {
	levels [levels]*grid.Grid
	world  *floors.Map
	rng    *rand.Rand
}

func newBase(rng *rand.Rand) (b *base, err error) {
	b = &base{rng: rng}
	for i := range b.levels {
		if b.levels[i], err = grid.FromFunc(side, side, grid.Rules{}, floorPlan); err != nil {
			return nil, err
		}
	}
	if b.world, err = floors.New(b.levels[:]...); err != nil {
		return nil, err
	}
	for i := range (levels - 1) * stairsPerLevel {
		foot := floors.Cell{Floor: i / stairsPerLevel, At: b.inSomeRoom().At}
		head := floors.Cell{Floor: foot.Floor + 1, At: foot.At}
		up, down := floors.Link{From: foot, To: head, Cost: 3}, floors.Link{From: head, To: foot, Cost: 2}
		err = errors.Join(err, b.world.AddLink(up), b.world.AddLink(down))
	}
	const rooms = side / roomSide
	for _, n := range rng.Perm(levels * rooms * (rooms - 1))[:doors] {
		room := image.Pt(1+n/levels/rooms, n/levels%rooms)
		westDoorway := floors.Cell{Floor: n % levels, At: room.Mul(roomSide).Add(image.Pt(0, roomSide/2))}
		err = errors.Join(err, b.world.Lock(westDoorway, 1<<rng.IntN(3)))
	}
	return b, err
}

func floorPlan(p image.Point) float64 {
	x, y := p.X%roomSide, p.Y%roomSide
	if x == 0 && y != roomSide/2 || y == 0 && x != roomSide/2 {
		return math.Inf(1)
	}
	return 1
}

func (b *base) inSomeRoom() floors.Cell {
	coordinate := func() int { return b.rng.IntN(side/roomSide)*roomSide + 1 + b.rng.IntN(roomSide-1) }
	return floors.Cell{Floor: b.rng.IntN(levels), At: image.Pt(coordinate(), coordinate())}
}

// buildOrClear edits a grid, which the world follows.
func (b *base) buildOrClear(c floors.Cell) error {
	level := b.levels[c.Floor]
	if level.At(c.At) == '@' {
		return level.Set(c.At, '.')
	}
	return level.Set(c.At, '@')
}
