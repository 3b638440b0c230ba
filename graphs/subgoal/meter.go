package subgoal

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/memory"
)

const (
	defaultBytesPerCell = 256
	leastDefaultBytes   = 16 << 20
)

// The bytes that the build holds for each part of an index.
const (
	bytesPerCell      = 2 + 2 + 4                      // its moves, corners and number
	bytesPerSweepCell = 3 * 2                          // its runs
	bytesPerSubgoal   = 256 + 28*sampleNodesPerSubgoal // with its share of the searches and the sample
	bytesPerLink      = 2 * 16                         // an edge each way
	bytesPerEntry     = 8 + 16                         // its treeNode, and its place in a draft or later in a label
)

// The work of each step of the build, in units of about that of reading one entry of a label.
const (
	workPerCell     = 16
	workPerEdge     = 4
	workPerTreeNode = 4
	workPerVisit    = 48 // of a subgoal, which mostly misses the cache

	// workPerByte is the work allowed for each byte of the budget. Game maps, rooms and
	// mazes need less than half of it.
	workPerByte = 16
)

// A meter stops a build whose context has ended or whose budget is spent. It counts work
// and never time, so that a map gets the same index on every machine.
type meter struct {
	ctx       context.Context
	bytesLeft int64
	workLeft  int64
}

// newMeter returns the meter for a map of so many cells. A maxMemory of 0 is the default.
func newMeter(ctx context.Context, maxMemory int64, cells int) *meter {
	if maxMemory == 0 {
		maxMemory = max(defaultBytesPerCell*int64(cells), leastDefaultBytes)
	}
	maxMemory = min(maxMemory, memory.DefaultLimit)
	return &meter{ctx: ctx, bytesLeft: maxMemory, workLeft: workPerByte * maxMemory}
}

// reserve counts memory that the build is to hold.
func (m *meter) reserve(bytes int64) error {
	m.bytesLeft -= bytes
	if m.bytesLeft < 0 {
		return ErrOverBudget
	}
	return nil
}

// spend counts work, and returns why the build must stop, if it must.
func (m *meter) spend(work int) error {
	m.workLeft -= int64(work)
	if m.workLeft < 0 {
		return ErrOverBudget
	}
	return m.ctx.Err()
}

// progress calls Options.Progress, at most once for each hundredth of the subgoals.
type progress struct {
	callback func(done, total int64)
	total    int64
	next     int64 // the count to report next
}

func (p *progress) update(done, total int) {
	p.total = int64(total)
	if p.callback != nil && int64(done) >= p.next && done < total {
		p.callback(int64(done), p.total)
		p.next = int64(done) + p.total/100 + 1
	}
}

// finish reports the end. The total is never 0, so that a caller can divide by it.
func (p *progress) finish() {
	if p.callback != nil {
		total := max(p.total, 1)
		p.callback(total, total)
	}
}
