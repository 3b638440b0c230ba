package main

import (
	"fmt"
	"io"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressWidth = 79 // of the whole line
	barWidth      = 20
	redrawEvery   = 250 * time.Millisecond
)

// progress keeps a line on the terminal up to date during long work.
type progress struct {
	terminal    io.Writer // nil if there is none
	busy        bool
	drawn       atomic.Bool // whether the line is on the screen
	done, total atomic.Int64
}

// set says how far the work has come, where that is known.
func (p *progress) set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

// show begins to report on some work, unless it is part of other work. Calling hide clears the line.
func (p *progress) show(work string) (hide func()) {
	if p.terminal == nil || p.busy {
		return func() {}
	}
	p.busy = true
	p.set(0, 0)
	finished := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.drawUntil(finished, work) })
	return func() {
		close(finished)
		drawing.Wait()
		p.erase()
		p.busy = false
	}
}

func (p *progress) drawUntil(finished <-chan struct{}, work string) {
	began := time.Now()
	for {
		select {
		case <-time.After(redrawEvery):
			p.overwrite(fmt.Sprintf("%.40s: %s, %.0fs", work, p.state(), time.Since(began).Seconds()))
			p.drawn.Store(true)
		case <-finished:
			return
		}
	}
}

// erase makes room for other output.
func (p *progress) erase() {
	if p.drawn.Swap(false) {
		p.overwrite("")
	}
}

// overwrite pads the line with spaces, as a Windows console may not know the escape code that clears it.
func (p *progress) overwrite(line string) {
	_, _ = fmt.Fprintf(p.terminal, "\r%-*s\r", progressWidth, line)
}

// state returns a bar, or if the end is not known, the memory in use.
func (p *progress) state() string {
	if total := p.total.Load(); total > 0 {
		done := min(p.done.Load(), total)
		bar := strings.Repeat("#", int(barWidth*done/total))
		return fmt.Sprintf("[%-*s] %d%%", barWidth, bar, 100*done/total)
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	return formatBytes(int64(heap[0].Value.Uint64()))
}

// A phase is a part of the work, for -stats.
type phase struct {
	name  string
	spent time.Duration
}

// phases lists them in the order in which they first ended.
type phases []phase

// time adds the time until stop is called to a phase.
func (all *phases) time(name string) (stop func()) {
	began := time.Now()
	return func() {
		i := slices.IndexFunc(*all, func(p phase) bool { return p.name == name })
		if i < 0 {
			i = len(*all)
			*all = append(*all, phase{name: name})
		}
		(*all)[i].spent += time.Since(began)
	}
}

// report logs the phases, and forgets them.
func (all *phases) report(c *console) {
	for _, p := range *all {
		c.logf("Time %s: %.6fs\n", p.name, p.spent.Seconds())
	}
	*all = nil
}
