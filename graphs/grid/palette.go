package grid

import (
	"maps"
	"slices"
	"unicode/utf8"
)

// A tile is what a cell is: how it is drawn, what it is crossed on, and what it costs.
type tile struct {
	char   rune
	medium medium
	steps  [2]float64 // the costs of a straightStep and a diagonalStep into the cell
}

// A kind numbers a tile.
type kind = uint32

// border is the kind of the wall around the map.
const border kind = 0

// A palette numbers the tiles of a map.
type palette struct {
	rules Rules
	tiles []tile // by kind
	kinds map[tile]kind
	ascii [utf8.RuneSelf]kind // the kind of each character met so far, or 0
	last  kind                // the one that intern last returned
	free  []kind              // those that intern may give another meaning
}

func newPalette(rules Rules) (*palette, error) {
	rules.Terrain = maps.Clone(rules.Terrain)
	rules.Toll = maps.Clone(rules.Toll)
	p := &palette{rules: rules, tiles: []tile{border: blockedTile}, kinds: map[tile]kind{}}
	return p, rules.check()
}

func (p *palette) clone() *palette {
	c := *p
	c.tiles = slices.Clone(p.tiles)
	c.kinds = maps.Clone(p.kinds)
	c.free = slices.Clone(p.free)
	return &c
}

// kind returns the kind of char, and whether the rules know it.
func (p *palette) kind(char rune) (k kind, known bool) {
	if isASCII(char) && p.ascii[char] != 0 {
		return p.ascii[char], true
	}
	m, steps, known := p.rules.terrain(char)
	if !known {
		return 0, false
	}
	k = p.intern(tile{char: char, medium: m, steps: steps})
	if isASCII(char) {
		p.ascii[char] = k
	}
	return k, true
}

func isASCII(char rune) bool { return uint32(char) < utf8.RuneSelf }

// intern returns the kind of a tile, adding it if it is new. That is never the border.
func (p *palette) intern(t tile) kind {
	if p.last != border && p.tiles[p.last] == t {
		return p.last
	}
	k, known := p.kinds[t]
	if !known {
		k = p.add(t)
	}
	p.last = k
	return k
}

func (p *palette) add(t tile) kind {
	k := kind(len(p.tiles))
	if last := len(p.free) - 1; last >= 0 {
		k = p.free[last]
		p.free = p.free[:last]
		p.tiles[k] = t
	} else {
		p.tiles = append(p.tiles, t)
	}
	p.kinds[t] = k
	return k
}

// recycle forgets a kind that no cell has, so that costs which keep changing take no
// more and more memory. It keeps the kinds of ASCII characters.
func (p *palette) recycle(k kind) {
	t := p.tiles[k]
	if k == border || p.kinds[t] != k || isASCII(t.char) && p.ascii[t.char] == k {
		return
	}
	delete(p.kinds, t)
	p.free = append(p.free, k)
	p.last = border
}
