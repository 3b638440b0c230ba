package main

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// Each row of cases.tsv has a file, arguments in which {} is that file, and the right answers.
func TestFilesThatPeopleBring(t *testing.T) {
	const folder = "testdata/files/"
	table := strings.TrimSpace(string(testkit.Must(os.ReadFile(folder + "cases.tsv"))(t)))
	for _, line := range strings.Split(table, "\n")[1:] {
		row := strings.Split(line, "\t")
		t.Run(row[0], func(t *testing.T) {
			r := command("", "-json "+strings.ReplaceAll(row[1], "{}", folder+row[0]))
			for right := range strings.SplitSeq(row[2], ", or ") {
				if r.is(t, right) {
					return
				}
			}
			t.Errorf("%s: want %s, got %+v", row[1], row[2], r)
		})
	}
}

// is reports whether r has the given answer: a cost, "no path" or "refused".
func (r ran) is(t *testing.T, answer string) bool {
	t.Helper()
	switch answer {
	case "no path":
		return r.status == noPath
	case "refused":
		return r.status == badInput && strings.Contains(r.stderr, "pathfinder: ") && !strings.Contains(r.stderr, "usage:")
	}
	want := testkit.Must(strconv.ParseFloat(answer, 64))(t)
	return r.status == found && math.Abs(testkit.Must(r.lines(t)[0].Cost.Float64())(t)-want) < 0.005
}
