package blocks

import "fmt"

// A Metric says what counts as one move.
type Metric uint8

// The metrics.
const (
	Steps  Metric = iota // one block by one cell
	Slides               // one block any distance in a straight line
	Pieces               // one block by any route
)

// distance returns the fewest moves that shift a block by rows and cols in an empty tray.
func (m Metric) distance(rows, cols int) int {
	rows = max(rows, -rows)
	cols = max(cols, -cols)
	switch m {
	case Steps:
		return rows + cols
	case Slides:
		return min(rows, 1) + min(cols, 1)
	default:
		return min(rows+cols, 1)
	}
}

// A Move takes the block whose top left cell is at Row and Col to NewRow and NewCol.
type Move struct{ Row, Col, NewRow, NewCol int }

// String returns "row col newrow newcol".
func (m Move) String() string { return fmt.Sprint(m.Row, m.Col, m.NewRow, m.NewCol) }

type direction uint8

const (
	up direction = iota
	down
	left
	right

	directions // how many there are
)

// stepped returns b moved by one cell.
func (b Block) stepped(d direction) Block {
	switch d {
	case up:
		b.Row--
	case down:
		b.Row++
	case left:
		b.Col--
	default:
		b.Col++
	}
	return b
}

// leadingEdge returns the cells that b newly covers when it takes a step.
func (b Block) leadingEdge(d direction) Block {
	switch d {
	case up:
		return Block{1, b.Width, b.Row - 1, b.Col}
	case down:
		return Block{1, b.Width, b.Row + b.Height, b.Col}
	case left:
		return Block{b.Height, 1, b.Row, b.Col - 1}
	default:
		return Block{b.Height, 1, b.Row, b.Col + b.Width}
	}
}

// A mover finds the places that one move can take a block to.
type mover struct {
	metric Metric
	tray   *Tray // for its size alone

	// The breadth-first search for Pieces.
	queue  []Block
	queued []bool // by top left cell; all false between searches
}

// reach calls visit for each place that one move can take b to, until visit returns
// false. isFree says whether a strip of cells is in the tray and free of other blocks.
func (m *mover) reach(b Block, isFree, visit func(Block) bool) {
	if m.metric == Pieces {
		m.reachByAnyRoute(b, isFree, visit)
		return
	}
	for d := range directions {
		for at := b; isFree(at.leadingEdge(d)); {
			at = at.stepped(d)
			if !visit(at) {
				return
			}
			if m.metric == Steps {
				break
			}
		}
	}
}

func (m *mover) reachByAnyRoute(b Block, isFree, visit func(Block) bool) {
	if m.queued == nil {
		m.queued = make([]bool, m.tray.cells())
	}
	defer m.clearQueue()
	m.enqueue(b)
	for i := 0; i < len(m.queue); i++ {
		at := m.queue[i]
		for d := range directions {
			to := at.stepped(d)
			if !m.tray.holds(to) || m.queued[m.tray.cellOf(to)] || !isFree(at.leadingEdge(d)) {
				continue
			}
			if !visit(to) {
				return
			}
			m.enqueue(to)
		}
	}
}

func (m *mover) enqueue(b Block) {
	m.queue = append(m.queue, b)
	m.queued[m.tray.cellOf(b)] = true
}

func (m *mover) clearQueue() {
	for _, b := range m.queue {
		m.queued[m.tray.cellOf(b)] = false
	}
	m.queue = m.queue[:0]
}
