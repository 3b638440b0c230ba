// Colony runs a base of five floors with stairs and 200 locked doors. In each tick 20 cells are built on or
// cleared, and 200 colonists plan their way: half of them home, and half to the nearest of 500 items.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/search"
)

const colonists, items, editsPerTick = 200, 500, 20

type colonist struct {
	keys     uint64
	at, home floors.Cell
	hauls    bool // whether it heads for an item, and not home
}

type colony struct {
	*base
	people  [colonists]colonist
	items   [items]floors.Cell
	finders map[uint64]*floors.Finder // by keys

	// The query is kept, as slices made for each would be garbage.
	query search.Query[floors.Cell, float64]
}

func newColony() (*colony, error) {
	b, err := newBase(rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		return nil, err
	}
	c := &colony{base: b, finders: map[uint64]*floors.Finder{}}
	for keys := range uint64(allKeys + 1) {
		c.finders[keys] = b.world.For(keys).NewFinder()
		c.finders[keys].SkipBlocked = true // so that one buried item does not fail a query
	}
	for i := range c.people {
		c.people[i] = colonist{keys: b.rng.Uint64N(allKeys + 1), at: b.inSomeRoom(), home: b.inSomeRoom(), hauls: i%2 == 0}
	}
	for i := range c.items {
		c.items[i] = b.inSomeRoom()
	}
	return c, nil
}

// tick edits the base, moves everyone a step, and returns how many have a way to go.
func (c *colony) tick(ctx context.Context) (moving int, err error) {
	for range editsPerTick {
		if err := c.buildOrClear(c.inSomeRoom()); err != nil {
			return 0, err
		}
	}
	for i := range c.people {
		p := &c.people[i]
		res, err := c.finders[p.keys].FindQuery(ctx, c.errand(p))
		switch {
		case errors.Is(err, search.ErrBadNode): // it has been built over
			p.at.At, _ = c.levels[p.at.Floor].NearestOpen(p.at.At)
		case errors.Is(err, search.ErrNoPath): // it waits
		case err != nil:
			return 0, err
		case len(res.Path) > 1:
			p.at = res.Path[1]
			moving++
		default: // it has arrived, and is needed elsewhere
			p.at = c.inSomeRoom()
		}
	}
	return moving, nil
}

func (c *colony) errand(p *colonist) search.Query[floors.Cell, float64] {
	c.query.Starts = append(c.query.Starts[:0], p.at)
	c.query.Goals = append(c.query.Goals[:0], p.home)
	if p.hauls {
		c.query.Goals = append(c.query.Goals[:0], c.items[:]...)
	}
	return c.query
}

func main() {
	c, err := newColony()
	if err != nil {
		log.Fatal(err)
	}
	for tick := range 3 {
		moving, err := c.tick(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("tick %d: %d of %d colonists are on their way\n", tick, moving, colonists)
	}
}
