// Osm serves routes, tables and isochrones for a car, on an extract of OpenStreetMap.
//
//	CGO_ENABLED=0 go run . -port 8080 monaco.osm.pbf
//	curl 'localhost:8080/route?from=43.731,7.420&to=43.745,7.432&alternatives=2'
//	curl 'localhost:8080/isochrone?from=43.731,7.420&seconds=120'
//	curl localhost:8080/table -d '{"from": [[43.731,7.420]], "to": [[43.745,7.432], [43.739,7.427]]}'
//
// It reads .osm.pbf, .osm.gz and .osm. It builds with cgo too, but the reader of .osm.pbf then
// needs pkg-config and the headers of zlib.
//
// It ignores conditional tags, access for one direction alone, and an editor's marks for what is
// deleted. A .osm.pbf that is cut between two blocks looks whole.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/pathfinder/pathfinder/graphs/roads"
)

const (
	uTurnSeconds  = 30  // finite, or a car could never leave a dead end
	maxSnapMetres = 500 // a position that is further from any road is a mistake, or off the map
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the port to serve on, or 0 for any that is free")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: osm [-port N] FILE")
	}
	if err := run(context.Background(), flag.Arg(0), *port, os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string, port int, stdout, stderr io.Writer) error {
	// Listen first, so that a busy port is noticed before the slow part.
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	m, err := load(ctx, path, showProgress(stderr, "reading"))
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(stderr, "%d roads; %d restrictions used, %d skipped\n", len(m.roads), m.used, m.skipped)

	network, err := roads.Build(ctx, m.roads, m.bans, &roads.Options{
		UTurn:    uTurnSeconds,
		MaxSnap:  maxSnapMetres,
		Progress: showProgress(stderr, "preparing"),
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	// Until now there was nothing to finish, and Ctrl-C just ended the program.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	_, _ = fmt.Fprintf(stdout, "serving on http://%s\n", listener.Addr())
	return serve(ctx, listener, newHandler(network))
}

// showProgress returns a function that prints a line for each tenth of some work.
func showProgress(w io.Writer, work string) func(done, total int64) {
	var shown int64
	return func(done, total int64) {
		if tenths := 10 * done / max(total, 1); tenths > shown {
			shown = tenths
			_, _ = fmt.Fprintf(w, "%s: %d%%\n", work, 10*tenths)
		}
	}
}

// serve answers requests until the context ends, and then finishes those under way.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    timeLimit,
		WriteTimeout:   3 * timeLimit, // to read, to search and to write
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
	}
	stopped := make(chan error, 1)
	context.AfterFunc(ctx, func() { stopped <- server.Shutdown(context.Background()) })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return <-stopped
}
