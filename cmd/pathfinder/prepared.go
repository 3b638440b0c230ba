package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

// kept makes build keep its first success for later queries.
func kept[T any](build func(context.Context) (T, error)) func(context.Context) (T, error) {
	var result T
	isBuilt := false
	return func(ctx context.Context) (T, error) {
		if isBuilt {
			return result, nil
		}
		var err error
		result, err = build(ctx)
		isBuilt = err == nil
		return result, err
	}
}

// A savable is a preparation of a graph that can be kept in a file.
type savable interface {
	Save(path string) error
}

// readOrBuild reads a preparation of g from a file. If no file is named it builds one, and if the
// file does not exist it also saves it there. It never overwrites a file, as one that it cannot
// read may be something else.
func readOrBuild[T savable, Graph any](a *app, file string, g Graph, read func(io.Reader, Graph) (T, error), build func() (T, error)) (T, error) {
	if file == "" {
		return build()
	}
	prepared, err := readFile(a, file, read, g)
	if !errors.Is(err, fs.ErrNotExist) {
		return prepared, err
	}
	if prepared, err = build(); err != nil {
		return prepared, err
	}
	return prepared, prepared.Save(file)
}
