package main

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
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
	case errors.Is(err, search.ErrNoPath), errors.Is(err, errNegativeCycle):
		return noPath
	case hitLimit(err), errors.Is(err, context.Canceled):
		return stopped
	}
	return badInput
}

// hitLimit reports whether err comes from a limit on the search, -timeout included.
func hitLimit(err error) bool {
	return errors.Is(err, search.ErrLimit) || errors.Is(err, context.DeadlineExceeded)
}

// limitFlags holds the flag that sets each limit of a search.
var limitFlags = map[search.Limit]string{
	search.LimitExpanded: "-max-expanded",
	search.LimitMemory:   "-max-memory",
	search.LimitDepth:    "-depth",
	search.LimitCost:     "-max-cost",
	search.LimitWidth:    "-width",
}

// readerFlags puts flags where a reader's error speaks of its options.
var readerFlags = strings.NewReplacer(
	"(MaxBytes)", "(-limit bytes=N)",
	"(MaxLine)", "(-limit line=N)",
	"(MaxCells)", "(-limit cells=N)",
	"(MaxNodes)", "(-limit nodes=N)",
	"(MaxPixels)", "(-limit pixels=N)",
	"(MaxBlocks)", "(-limit blocks=N)",
	"(AllowNegative)", "(bellmanford)",
	"(Columns)", "(-columns)",
	"(Separator)", "(-separator)",
	"(Walls)", "(-walls)",
	"(Start and Goal)", "(-marks)",
	"(Terrain)", "(-terrain C=N)",
	"the corners spelling", "the corners spelling (-corners)",
	"the decimal mark", "the decimal mark (-decimal)",
	"there is a header", "there is a header (-header)",
	"there is no header", "there is no header (-header no)",
)

// tableAdvice matches the end of a reader's error, from where it advises an option for tables.
var tableAdvice = regexp.MustCompile(`; [^;]*(\(Columns\)|\(Separator\)|there is a header)[^;]*$`)

// withoutTableFlags rewords an error about a file of coordinates, to which no flag for tables applies.
func withoutTableFlags(err error) error {
	if !tableAdvice.MatchString(err.Error()) {
		return err
	}
	return errors.New(tableAdvice.ReplaceAllString(err.Error(), "; keep just three columns, under a header that calls them name, latitude and longitude in the order that they stand"))
}

// explain words an error for the command line, naming flags in place of the library's settings.
func explain(err error) string {
	switch {
	case errors.Is(err, context.Canceled):
		return "interrupted"
	case errors.Is(err, context.DeadlineExceeded):
		return "search stopped at a limit: time (-timeout)"
	}
	if hit, ok := errors.AsType[*search.LimitError](err); ok {
		return strings.Replace(err.Error(), string(hit.Limit), limitFlags[hit.Limit], 1)
	}
	if _, ok := errors.AsType[*graphs.ParseError](err); ok {
		return readerFlags.Replace(err.Error())
	}
	return err.Error()
}
