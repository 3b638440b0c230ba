package pathfinder_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// The README's program is examples/knight, which go test compiles, and whose own test checks what it prints.
func TestReadmeShowsCompiledCode(t *testing.T) {
	read := func(path string) string {
		return strings.ReplaceAll(string(testkit.Must(os.ReadFile(path))(t)), "\r", "")
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("README.md"), -1)
	if len(blocks) != 1 || !strings.HasPrefix(blocks[0][1], "package main") || !strings.HasSuffix(read("examples/knight/main.go"), blocks[0][1]) {
		t.Errorf("the README's Go code is not examples/knight/main.go: %q", blocks)
	}
}
