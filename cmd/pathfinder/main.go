// Pathfinder finds paths in road maps, grids, mazes, height maps, word lists and puzzles.
//
// Usage:
//
//	pathfinder [flags] ALGORITHM KIND SOURCE [START GOAL]
//
// It is a thin layer over the library. Run it with -h for the algorithms, the kinds, the flags and an
// example of each kind; docs/command.md has the rest.
//
// # Reading the source
//
// algorithms.go and kinds.go hold the two tables. A kind loads its source as a problem (problem.go).
// A session gathers the queries about it (session.go), a solver runs an algorithm on each (solver.go),
// and a reporter prints what came of that (report.go).
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

func main() {
	os.Exit(int(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}

// run is the whole command.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) status {
	c := newConsole(stdin, stdout, stderr)
	defer c.flush()

	result := found
	opts, err := parseArguments(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printUsage(c)
	case err != nil:
		result = c.fail(err)
		c.logf("usage: %s (-h tells more)\n", synopsis)
	default:
		if isTerminal(stderr) && !opts.output.trace {
			c.progress.terminal = stderr
		}
		result = opts.kind.run(&app{console: c, opts: opts})
	}
	if err := c.stdout.Flush(); err != nil {
		result = max(result, c.fail(fmt.Errorf("writing the output: %w", err)))
	}
	return result
}

// An app is one run of the command.
type app struct {
	*console
	opts   *options
	phases phases

	fellBack string // a file that was taken for Windows-1252, if any was
}

// begin starts a phase of the work, which shows on a terminal and counts in -stats.
func (a *app) begin(phase string) (end func()) {
	stopClock := a.phases.time(phase)
	hide := a.progress.show(phase)
	return func() {
		hide()
		stopClock()
	}
}

// refuse reports a query that could not be run.
func (a *app) refuse(err error) status {
	if a.opts.output.json {
		a.printJSON(jsonLine{Error: explain(err)})
	}
	if statusOf(err) == noPath {
		a.logf("%s\n", escape(err.Error()))
		return noPath
	}
	return a.fail(err)
}
