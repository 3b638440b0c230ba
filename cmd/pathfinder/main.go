// Pathfinder finds paths in road maps, grids, height maps, word lists and puzzles.
//
// Usage:
//
//	pathfinder [flags] ALGORITHM KIND SOURCE [START GOAL]
//
// It is a thin layer over the library. Run it with -h for the algorithms, the kinds, the flags and an
// example of each kind; docs/command.md has the rest.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/pathfinder/pathfinder/search"
)

// A status is an exit status. Of several queries, the highest counts.
type status int

const (
	found status = iota
	noPath
	badInput
	stopped
)

func statusOf(err error) status {
	switch {
	case err == nil:
		return found
	case errors.Is(err, search.ErrNoPath):
		return noPath
	case errors.Is(err, search.ErrLimit), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return stopped
	}
	return badInput
}

// An app is one run of the command.
type app struct {
	options
	stdin       io.Reader
	stdout      *bufio.Writer // its first error stays, and is reported at the end
	stderr      *bufio.Writer
	interactive bool // whether stdin is a terminal
	progress    progress
	phases      []phase // for -stats
}

func main() { os.Exit(int(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) status {
	a := &app{stdin: stdin, stdout: bufio.NewWriter(stdout), stderr: bufio.NewWriter(stderr), interactive: isTerminal(stdin)}
	var result status
	switch err := a.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		a.printUsage()
	case err != nil:
		result = a.fail(err)
		a.logf("usage: %s (-h tells more)\n", synopsis)
	default:
		if isTerminal(stderr) && !a.trace {
			a.progress.to = stderr
		}
		result = a.kind.run(a)
	}
	if err := a.stdout.Flush(); err != nil {
		result = max(result, a.fail(fmt.Errorf("writing the output: %w", err)))
	}
	a.flush()
	return result
}

func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.stdout, format, args...) }
func (a *app) logf(format string, args ...any)   { _, _ = fmt.Fprintf(a.stderr, format, args...) }
func (a *app) flush()                            { _, _ = a.stdout.Flush(), a.stderr.Flush() }

// fail reports an error, and returns its status.
func (a *app) fail(err error) status {
	a.logf("pathfinder: %s\n", escape(explain(err)))
	return statusOf(err)
}

// explain words an error for the command line.
func explain(err error) string {
	switch {
	case errors.Is(err, context.Canceled):
		return "interrupted"
	case errors.Is(err, context.DeadlineExceeded):
		return "search stopped at a limit: time (-timeout)"
	}
	return flagNames.Replace(err.Error())
}

// interruptible returns a context that Ctrl-C ends. At other times Ctrl-C ends the program.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt)
}

// limited applies -timeout.
func (a *app) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if a.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, a.timeout)
}

// readFile reads a file, and puts its name in any error.
func readFile[T any](a *app, path string, read func(io.Reader) (T, error)) (T, error) {
	defer a.timePhase("reading")()
	defer a.progress.show("reading " + escape(path))()
	var v T
	f, err := os.Open(path)
	if err != nil {
		return v, err
	}
	defer f.Close() //nolint:errcheck // only read
	if v, err = read(f); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return v, err
}
