package main

import (
	"fmt"
	"io"
	"os"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

// isTerminal reports whether a stream, which may be of any type, is a terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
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

// progress keeps a line on the terminal up to date during long work.
type progress struct {
	to          io.Writer // nil if there is no terminal
	busy        bool
	done, total atomic.Int64
}

// set says how far the work has come, where that is known.
func (p *progress) set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

// show begins to report on some work, unless it is part of other work. Calling stop clears the line.
func (p *progress) show(work string) (stop func()) {
	if p.to == nil || p.busy {
		return func() {}
	}
	p.busy = true
	p.set(0, 0)
	var drawing sync.WaitGroup
	finished, began := make(chan struct{}), time.Now()
	drawing.Go(func() {
		for shown := false; ; shown = true {
			select {
			case <-time.After(250 * time.Millisecond):
				_, _ = fmt.Fprintf(p.to, "\r%.40s: %s, %.0fs\x1b[K", work, p.state(), time.Since(began).Seconds())
			case <-finished:
				if shown {
					_, _ = io.WriteString(p.to, "\r\x1b[K")
				}
				return
			}
		}
	})
	return func() {
		close(finished)
		drawing.Wait()
		p.busy = false
	}
}

// state returns a bar, or if the end is not known, the memory in use.
func (p *progress) state() string {
	const width = 20
	if done, total := p.done.Load(), p.total.Load(); total > 0 {
		done = min(done, total)
		return fmt.Sprintf("[%-*s] %d%%", width, strings.Repeat("#", int(width*done/total)), 100*done/total)
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	return formatBytes(int64(heap[0].Value.Uint64()))
}
