package grid

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
)

// A kind numbers a character of the map. Kind 0 is the border.
type kind = uint8

// A palette knows what each kind costs, and what follows from the kinds that are on
// the map now.
type palette struct {
	rules  Rules
	chars  []rune
	ascii  [128]kind
	media  [256]medium
	steps  [256][2]float64 // straight and diagonal, into a cell
	counts [256]int

	least     [2]float64 // the cheapest steps
	uniform   bool       // whether all open cells cost the same
	canonical bool       // whether canonical paths suffice: see Diagonal.canonical
	fixed     fixedCosts
}

func newPalette(rules Rules) (*palette, error) {
	rules.Terrain, rules.Toll = maps.Clone(rules.Terrain), maps.Clone(rules.Toll)
	return &palette{rules: rules, chars: []rune{-1}}, rules.check()
}

// kind returns the kind of char, adding it if the rules know it.
func (p *palette) kind(char rune) (kind, error) {
	if uint32(char) < 128 && p.ascii[char] != 0 {
		return p.ascii[char], nil
	}
	if k := slices.Index(p.chars, char); k > 0 {
		return kind(k), nil
	}
	m, steps, known := p.rules.terrain(char)
	switch {
	case !known:
		return 0, fmt.Errorf("unknown character %q", char)
	case len(p.chars) == len(p.media):
		return 0, fmt.Errorf("%q is one kind of cell too many: a map can have %d", char, len(p.media)-1)
	}
	k := kind(len(p.chars))
	p.chars, p.media[k], p.steps[k] = append(p.chars, char), m, steps
	if uint32(char) < 128 {
		p.ascii[char] = k
	}
	return k, nil
}

// recount notes that a cell has changed its kind.
func (p *palette) recount(old, now kind) {
	p.counts[old]--
	if p.counts[now]++; p.counts[old] == 0 || p.counts[now] == 1 {
		p.reprice()
	}
}

// open returns the number of open cells.
func (p *palette) open() (cells int) {
	for k := range p.chars {
		if p.media[k] != wall {
			cells += p.counts[k]
		}
	}
	return cells
}

func (p *palette) reprice() {
	inf := math.Inf(1)
	least, most := [2]float64{inf, inf}, [2]float64{}
	for k := range p.chars {
		for i, cost := range p.steps[k] {
			if p.counts[k] > 0 && p.media[k] != wall {
				least[i], most[i] = min(least[i], cost), max(most[i], cost)
			}
		}
	}
	if least[0] == inf { // all is wall
		least, most = [2]float64{1, sqrt2}, [2]float64{1, sqrt2}
	}
	four := p.rules.Diagonal == Never
	if four {
		least[1], most[1] = 2*least[0], 2*most[0]
	}
	p.least, p.uniform = least, least == most
	p.canonical = p.uniform && 0 < least[0] && least[0] <= least[1] && least[1] <= 2*least[0]
	p.fixed = p.fix(max(most[0], most[1]))
}

// fixedCosts are the costs in integers, for the specialised loops.
type fixedCosts struct {
	usable bool
	steps  [256][2]uint64
	least  [2]uint64 // no more than any step, nor than two of the other sort

	// The bucket queue has ringSize buckets, each 2^bucketBits wide.
	bucketBits, ringSize int
}

const (
	// pellDiagonal/pellStraight is a convergent of √2. It puts all paths of fewer
	// than pellStraight diagonal steps in exactly their true order, and no grid has
	// room for a longer one.
	pellStraight, pellDiagonal = 1311738121, 1855077841

	stepBits     = 40   // of the dearest step over terrain
	maxStepRatio = 1024 // of the dearest step to the cheapest, for buckets to pay
)

func (p *palette) fix(dearest float64) (f fixedCosts) {
	cheapest := min(p.least[0], p.least[1])
	if cheapest == 0 || dearest > maxStepRatio*cheapest {
		return f
	}
	_, exponent := math.Frexp(dearest)
	scale := func(cost float64) uint64 {
		return uint64(math.Round(math.Ldexp(min(cost, dearest), stepBits-exponent)))
	}
	f.least = [2]uint64{scale(p.least[0]), scale(p.least[1])}
	top := scale(dearest)
	if p.canonical {
		f.least = p.canonicalSteps()
		top = f.least[1]
	}
	for k := range p.chars {
		if f.steps[k] = f.least; !p.canonical {
			f.steps[k] = [2]uint64{scale(p.steps[k][0]), scale(p.steps[k][1])}
		}
	}
	if p.rules.Diagonal == Never {
		f.least[1] = 2 * f.least[0]
	}
	f.least = [2]uint64{min(f.least[0], f.least[1]), min(f.least[1], 2*f.least[0])}

	// A step raises cost plus estimate by at most twice its cost. Buckets of a
	// sixteenth of a step rarely hold two routes to one cell.
	f.bucketBits = bits.Len64(f.least[0]/16) - 1
	f.ringSize = max(64, 1<<bits.Len64(2*top>>f.bucketBits+2))
	f.usable = true
	return f
}

func (p *palette) canonicalSteps() [2]uint64 {
	diagonal := uint64(pellDiagonal)
	if p.least[1] != p.least[0]*sqrt2 && p.least[1] != p.least[0]*math.Sqrt2 {
		// Canonical order needs a diagonal strictly between one step and two.
		diagonal = uint64(math.Round(p.least[1] / p.least[0] * pellStraight))
		diagonal = min(max(diagonal, pellStraight+1), 2*pellStraight-1)
	}
	return [2]uint64{pellStraight, diagonal}
}

// estimate is the cost across an empty map.
func (f *fixedCosts) estimate(dx, dy int32) uint64 {
	dx, dy = abs(dx), abs(dy)
	return uint64(max(dx, dy))*f.least[0] + uint64(min(dx, dy))*(f.least[1]-f.least[0])
}
