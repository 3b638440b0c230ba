package main

import (
	"fmt"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/text"
)

// askForQueries reads a start and a goal, over and over, until an empty line or the end of the input.
func askForQueries(a *app, answer func(start, goal string) status) status {
	p := prompter{console: a.console}
	worst := found
	for {
		start := p.ask("\nStart (or an empty line to quit)")
		if start == "" {
			break
		}
		goal := p.ask("Goal")
		if goal == "" {
			if !a.interactive {
				worst = max(worst, a.refuse(fmt.Errorf("the start %q has no goal", start)))
			}
			break
		}
		worst = max(worst, answer(start, goal))
	}
	if err := p.lines.Err(); err != nil {
		worst = max(worst, a.fail(fmt.Errorf("reading queries: %w", err)))
	}
	return worst
}

// A prompter reads lines from stdin, in any encoding that the readers of files take.
type prompter struct {
	*console
	lines *text.Scanner
}

// ask returns the next line, trimmed, or "" at the end.
func (p *prompter) ask(prompt string) string {
	if p.interactive {
		p.logf("%s: ", prompt)
	}
	p.flush()
	if p.lines == nil { // not before the first prompt, as it waits for input to learn the encoding
		p.lines = text.NewScanner(p.stdin, graphs.Limits{})
		p.lines.IsLive = true
	}
	if !p.lines.Scan() {
		return ""
	}
	return strings.TrimSpace(p.lines.Line.Text)
}
