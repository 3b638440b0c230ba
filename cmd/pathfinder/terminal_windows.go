package main

import (
	"os"
	"syscall"
)

// isTerminal reports whether a stream, which may be a reader or a writer, is a console.
// It has to ask Windows, since os.Stat describes a console and NUL alike.
func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	var mode uint32
	return ok && syscall.GetConsoleMode(syscall.Handle(f.Fd()), &mode) == nil
}
