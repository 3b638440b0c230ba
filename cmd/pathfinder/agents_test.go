package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// siding returns a scenario file with some rows, beside a map on which two can just pass.
func siding(t *testing.T, rows ...string) string {
	file := scratchFile(t, "s.scen", "version 1\n0 "+strings.Join(rows, " 2\n0 ")+" 2\n")
	testkit.Must(0, os.WriteFile(filepath.Join(filepath.Dir(file), "m.map"), []byte("...\n@.@\n"), 0o600))(t)
	return file
}

func TestAgents(t *testing.T) {
	file := siding(t, "m.map 3 2 0 0 2 0", "m.map 3 2 2 0 0 0")
	if r := command("", "auto Agents -full", file, "1"); !strings.HasSuffix(r.stdout, "times: 2\nLower bound: 2\nLast arrival: 2\nAgent 0: 0:0 1:0 2:0\n") {
		t.Errorf("one agent: %+v", r)
	}
	picture := filepath.Join(t.TempDir(), "plan.gif")
	r := command("", "anytime agents -json -max-expanded 1000", file, "-picture", picture)
	line := r.lines(t)[0]
	if r.status != found || line.Cost != "7" || line.LowerBound != "4" || len(line.Paths) != 2 || !strings.Contains(r.stderr, "cheapest: search stopped at a limit: 1000 expansions") {
		t.Errorf("two agents: %+v", r)
	}
	if !bytes.HasPrefix(testkit.Must(os.ReadFile(picture))(t), []byte("GIF")) {
		t.Error("the picture is no GIF")
	}
	if r := command("", "anytime Agents -timeout 300ms", file); r.status != found {
		t.Errorf("with a timeout: %+v", r)
	}
}

func TestAgentsRefusals(t *testing.T) {
	const first = "m.map 3 2 0 0 2 0"
	for _, c := range []struct {
		line, second string
		status       status
		words        string
	}{
		{"astar Agents {}", "m.map 3 2 2 0 0 0", badInput, "use auto"},
		{"auto,anytime Agents {}", "m.map 3 2 2 0 0 0", badInput, "use auto"},
		{"auto Agents {} 3", "m.map 3 2 2 0 0 0", badInput, "from 1 to the file's 2"},
		{"auto Agents {} 0", "m.map 3 2 2 0 0 0", badInput, "from 1 to the file's 2"},
		{"auto Agents {} -picture a.png", "m.map 3 2 2 0 0 0", badInput, "it can as .gif"},
		{"auto Agents {}", "n.map 3 2 2 0 0 0", badInput, "agent 1 is on the map n.map"},
		{"auto Agents {}", "m.map 9 9 2 0 0 0", badInput, "9 by 9"},
		{"auto Agents {}", "m.map 3 2 0 1 0 0", badInput, "start of agent 1"},
		{"auto Agents {}", "m.map 3 2 1 1 2 0", badInput, "agents 0 and 1 have the same goal"},
		{"anytime Agents {} -max-expanded 1", "m.map 3 2 2 0 0 0", stopped, "-max-expanded"},
	} {
		r := command("", strings.Replace(c.line, "{}", `"`+siding(t, first, c.second)+`"`, 1))
		if r.status != c.status || !strings.Contains(r.stderr, c.words) {
			t.Errorf("%s with %s: %+v, want %q", c.line, c.second, r, c.words)
		}
	}
}
