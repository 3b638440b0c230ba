package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// A console is the three standard streams. Results go to stdout, and all else to stderr.
type console struct {
	stdin       io.Reader
	interactive bool          // whether stdin is a terminal
	stdout      *bufio.Writer // keeps its first error, which run reports at the end
	stderr      *bufio.Writer
	progress    progress
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *console {
	return &console{
		stdin:       stdin,
		interactive: isTerminal(stdin),
		stdout:      bufio.NewWriter(stdout),
		stderr:      bufio.NewWriter(stderr),
	}
}

func (c *console) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stdout, format, args...)
}

func (c *console) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, format, args...)
}

// announce logs a line at once, as long work may follow it or be under way.
func (c *console) announce(line string) {
	c.progress.erase()
	c.logf("%s\n", line)
	c.flush()
}

func (c *console) flush() {
	_ = c.stdout.Flush()
	_ = c.stderr.Flush()
}

// fail reports an error, and returns its status.
func (c *console) fail(err error) status {
	c.logf("pathfinder: %s\n", escape(explain(err)))
	return statusOf(err)
}

func (c *console) printJSON(line jsonLine) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(line); err != nil {
		c.fail(err)
		return
	}
	c.printf("%s\n", escape(strings.TrimSpace(out.String())))
}

// escape spells out the characters that could drive a terminal or reorder its text, in a form that is
// valid in JSON too.
func escape(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
