package npuzzle

import (
	"io"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/sealed"
)

// The payload is described in docs/saved-files.md.
var patternFormat = sealed.Format{Name: "pattern database", Magic: "PFNDRPDB", Version: 1}

const (
	headerBytes     = 4 // rows, columns, the blank's cell and the number of groups
	maxPayloadBytes = 1 << 40
)

// Save writes db to a file, atomically. The format is versioned and checksummed.
func (db *Patterns) Save(path string) error {
	if db.isZero() {
		return errNoPatterns
	}
	return patternFormat.Save(path, db.payload()...)
}

// WriteTo writes what [Patterns.Save] puts in a file, and returns the number of bytes written.
func (db *Patterns) WriteTo(w io.Writer) (int64, error) {
	if db.isZero() {
		return 0, errNoPatterns
	}
	return patternFormat.WriteCounted(w, db.payload()...)
}

// payload returns the parts of a saved file, without copying the tables.
func (db *Patterns) payload() [][]byte {
	header := []byte{byte(db.puzzle.rows), byte(db.puzzle.cols), byte(db.blank), byte(len(db.tables))}
	parts := [][]byte{header}
	for _, t := range db.tables {
		parts = append(parts, []byte{byte(len(t.homes))}, t.homes)
	}
	for _, t := range db.tables {
		parts = append(parts, t.entries)
	}
	return parts
}

// ReadPatterns reads what [Patterns.Save] or [Patterns.WriteTo] wrote. A file that is damaged,
// or does not serve goal, gives a *graphs.ParseError.
func (p *Puzzle) ReadPatterns(r io.Reader, goal Board) (*Patterns, error) {
	if p.isZero() {
		return nil, errNoPuzzle
	}
	payload, err := patternFormat.Read(r, maxPayloadBytes)
	if err != nil {
		return nil, err
	}
	if len(payload) < headerBytes {
		return nil, wrongLength()
	}
	rows, cols, blank := int(payload[0]), int(payload[1]), int(payload[2])
	goalBlank, err := p.blankOfGoal(goal)
	if err != nil || rows != p.rows || cols != p.cols || blank != goalBlank {
		return nil, input.Errorf("the pattern database is for %d by %d goals with the blank in cell %d, not for %v", rows, cols, blank, goal)
	}
	groups, rest, err := cutGroups(payload[headerBytes:], int(payload[3]))
	if err != nil {
		return nil, err
	}
	db, err := p.newPatterns(blank, groups)
	if err != nil {
		return nil, patternFormat.Damaged(err.Error())
	}
	for i, group := range groups {
		size := tableBytes(p.cells, len(group))
		if int64(len(rest)) < size {
			return nil, wrongLength()
		}
		db.tables[i].entries = rest[:size]
		rest = rest[size:]
	}
	if len(rest) > 0 {
		return nil, wrongLength()
	}
	db.addRankers()
	return db, nil
}

// cutGroups reads count groups from the front of data. Each is its size and then its homes.
func cutGroups(data []byte, count int) (groups [][]uint8, rest []byte, err error) {
	for range count {
		if len(data) == 0 || len(data) <= int(data[0]) {
			return nil, nil, wrongLength()
		}
		end := 1 + int(data[0])
		groups = append(groups, data[1:end])
		data = data[end:]
	}
	return groups, data, nil
}

func wrongLength() error { return patternFormat.Damaged("its parts do not add up") }
