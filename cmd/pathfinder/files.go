package main

import (
	"fmt"
	"io"
	"os"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// readFile gives a file to one of the library's readers, and puts its name in any error.
func readFile[T, Setting any](a *app, path string, read func(io.Reader, Setting) (T, error), setting Setting) (T, error) {
	defer a.progress.show("reading " + escape(path))()
	defer a.phases.time("reading")()
	var none T
	f, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer f.Close() //nolint:errcheck // only read
	contents, err := read(watchedFile{File: f, app: a}, setting)
	if err != nil {
		return none, fmt.Errorf("%s: %w", path, err)
	}
	return contents, nil
}

// readText is readFile for a file to which -encoding applies.
func readText[T, Setting any](a *app, path string, read func(io.Reader, Setting) (T, error), setting Setting) (T, error) {
	if a.opts.encoding == nil {
		return readFile(a, path, read, setting)
	}
	decodeAndRead := func(r io.Reader, setting Setting) (none T, err error) {
		r, err = text.Open(r, input.Resolve(a.opts.limits).MaxBytes, a.opts.encoding)
		if err != nil {
			return none, input.Fail(err)
		}
		return read(r, setting)
	}
	return readFile(a, path, decodeAndRead, setting)
}

// A watchedFile is a text.Watcher.
type watchedFile struct {
	*os.File
	app *app
}

func (f watchedFile) FellBack() { f.app.fellBack = f.Name() }

// adviseOnEncoding adds to the error for a name that was not found, if a file may have been decoded wrongly.
func (a *app) adviseOnEncoding(err error) error {
	if err == nil || a.fellBack == "" {
		return err
	}
	return fmt.Errorf("%w; %s is not UTF-8, so it was read as Windows-1252: name any other encoding with -encoding", err, a.fellBack)
}
