package peers

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// A native is a peer in C++, with a driver in testdata.
type native struct {
	name, header, debian string
	libraries            []string
}

// compile returns the path of a driver, or skips if it cannot be built here.
func (n native) compile(b *testing.B, source string) string {
	probe := exec.CommandContext(b.Context(), "c++", "-E", "-x", "c++", "-")
	probe.Stdin = strings.NewReader("#include <" + n.header + ">\n")
	if err := probe.Run(); err != nil {
		b.Skipf("this needs a C++ compiler and %s (Debian's %s): %v", n.name, n.debian, err)
	}
	program := filepath.Join(b.TempDir(), "driver")
	args := []string{"-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-o", program, "testdata/" + source}
	if output, err := exec.CommandContext(b.Context(), "c++", append(args, n.libraries...)...).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

// A driver is one of those programs, running. It times itself.
type driver struct {
	input  io.Writer
	output io.Reader
}

// startDriver starts a program, and gives it the lines of a graph and its queries.
func startDriver(b *testing.B, program string, lines []string) driver {
	cmd := exec.Command(program)
	cmd.Stderr = b.Output()
	input := testkit.Must(cmd.StdinPipe())(b)
	output := testkit.Must(cmd.StdoutPipe())(b)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = input.Close() // Wait reports any fault
		if err := cmd.Wait(); err != nil {
			b.Error(err)
		}
	})
	testkit.Must(io.WriteString(input, strings.Join(lines, "")))(b)
	return driver{input: input, output: bufio.NewReader(output)}
}

// run answers every query with the named search, and returns the costs and the time that took.
func (d driver) run(b *testing.B, name string, queries int) (costs []float64, spent time.Duration) {
	testkit.Must(fmt.Fprintln(d.input, name))(b)
	testkit.Must(fmt.Fscan(d.output, &spent))(b)
	costs = make([]float64, queries)
	for i := range costs {
		testkit.Must(fmt.Fscan(d.output, &costs[i]))(b)
	}
	return costs, spent
}
