package main

import (
	"os"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestFilesAreNotTerminals(t *testing.T) {
	for _, name := range []string{os.DevNull, "samples/maze.txt"} {
		f := testkit.Must(os.Open(name))(t)
		if isTerminal(f) {
			t.Errorf("%s passes for a terminal", name)
		}
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestPromptsOnATerminal(t *testing.T) {
	var stdout, stderr strings.Builder
	c := newConsole(strings.NewReader("cold\nwarm\n\n"), &stdout, &stderr)
	c.interactive = true
	opts := testkit.Must(parseArguments([]string{"bfs", "WordLadder", "samples/words.txt"}))(t)
	result := opts.kind.run(&app{console: c, opts: opts})
	c.flush()
	if result != found || !strings.Contains(stdout.String(), "from cold to warm: 4\n") {
		t.Errorf("status %d: %s", result, &stdout)
	}
	if got := stderr.String(); !strings.HasPrefix(got, "A dictionary of ") || strings.Count(got, "Start (") != 2 || strings.Count(got, "Goal: ") != 1 {
		t.Error(got)
	}
}

// A screen passes on each write.
type screen chan string

func (s screen) Write(p []byte) (int, error) {
	s <- string(p)
	return len(p), nil
}

func TestProgressIsDrawnAndErased(t *testing.T) {
	writes := make(screen, 1000)
	p := progress{terminal: writes}
	hide := p.show("building")
	p.set(1, 4)
	for line := range writes {
		if strings.HasPrefix(line, "\rbuilding: [#####               ] 25%") {
			break
		}
	}
	hide()
	close(writes)
	last := ""
	for line := range writes {
		last = line
	}
	if last != "\r"+strings.Repeat(" ", progressWidth)+"\r" {
		t.Errorf("the last write was %q", last)
	}
}
