package terrain

import (
	"maps"
	"slices"
	"unicode/utf8"
)

// A Tile is what a cell is: how it is drawn, what it is crossed on, and what it costs.
type Tile struct {
	Char   rune
	Medium Medium
	Steps  [2]float64 // the costs of a StraightStep and a DiagonalStep into the cell
}

// A Kind numbers a tile.
type Kind = uint32

// border is the kind of the wall around the map.
const border Kind = 0

// A Palette numbers the tiles of a map.
type Palette struct {
	rules Rules
	tiles []Tile // by kind
	kinds map[Tile]Kind
	ascii [utf8.RuneSelf]Kind // the kind of each character met so far, or 0
	last  Kind                // the one that intern last returned
	free  []Kind              // those that intern may give another meaning
}

// NewPalette returns a palette with no tile but the border.
func NewPalette(rules Rules) (*Palette, error) {
	rules.Terrain = maps.Clone(rules.Terrain)
	rules.Toll = maps.Clone(rules.Toll)
	p := &Palette{rules: rules, tiles: []Tile{border: blockedTile}, kinds: map[Tile]Kind{}}
	return p, rules.check()
}

func (p *Palette) clone() *Palette {
	c := *p
	c.tiles = slices.Clone(p.tiles)
	c.kinds = maps.Clone(p.kinds)
	c.free = slices.Clone(p.free)
	return &c
}

// Kind returns the kind of char, and whether the rules know it.
func (p *Palette) Kind(char rune) (k Kind, known bool) {
	if isASCII(char) && p.ascii[char] != 0 {
		return p.ascii[char], true
	}
	m, steps, known := p.rules.terrain(char)
	if !known {
		return 0, false
	}
	k = p.intern(Tile{Char: char, Medium: m, Steps: steps})
	if isASCII(char) {
		p.ascii[char] = k
	}
	return k, true
}

// Met returns the kind of an ASCII character if Kind has been asked about it, and otherwise 0.
func (p *Palette) Met(char rune) Kind { return p.ascii[char] }

func isASCII(char rune) bool { return uint32(char) < utf8.RuneSelf }

// intern returns the kind of a tile, adding it if it is new. That is never the border.
func (p *Palette) intern(t Tile) Kind {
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

func (p *Palette) add(t Tile) Kind {
	k := Kind(len(p.tiles))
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
func (p *Palette) recycle(k Kind) {
	t := p.tiles[k]
	if k == border || p.kinds[t] != k || isASCII(t.Char) && p.ascii[t.Char] == k {
		return
	}
	delete(p.kinds, t)
	p.free = append(p.free, k)
	p.last = border
}
