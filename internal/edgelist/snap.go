package edgelist

import (
	"regexp"
	"strings"

	"github.com/pathfinder/pathfinder/internal/text"
)

// snapComments are what the comments at the top of a SNAP file declare, and the tally to check
// them by. The comment that names the columns is a header: see commentHeader.
type snapComments struct {
	undirected  bool
	edges       int
	declaration text.Line // of edges, if there is one
	loops       int
}

var snapCounts = regexp.MustCompile(`^# Nodes: \d+\s+Edges: (\d{1,9})\s*$`)

func readSNAPComments(comments []text.Line) snapComments {
	var s snapComments
	for _, line := range comments {
		s.undirected = s.undirected || strings.HasPrefix(line.Text, "# Undirected graph")
		if m := snapCounts.FindStringSubmatch(line.Text); m != nil {
			s.edges, _ = parseCount(m[1])
			s.declaration = line
		}
	}
	return s
}

func (s *snapComments) see(e *Edge) {
	if e.From == e.To {
		s.loops++
	}
}

// check allows for files that list each edge both ways, and a self-loop once or twice.
func (s *snapComments) check(rows int) error {
	if s.declaration.Number == 0 || rows == s.edges || rows == 2*s.edges || rows+s.loops == 2*s.edges {
		return nil
	}
	return s.declaration.Errorf("this comment declares %d edges, but the file has %d", s.edges, rows)
}
