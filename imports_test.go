package pathfinder_test

import (
	"os/exec"
	"strings"
	"testing"
)

// A program that only searches must not pay for the tables that the readers need.
func TestSearchDoesNotImportText(t *testing.T) {
	const text = "golang.org/x/text"
	for pattern, want := range map[string]bool{"./search/...": false, "./heuristic/...": false, "./graphs/adjacency": true} {
		imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", pattern).CombinedOutput()
		if err != nil {
			t.Fatalf("go list: %v\n%s", err, imports)
		}
		if got := strings.Contains(string(imports), text); got != want {
			t.Errorf("whether %s imports %s is %v, want %v", pattern, text, got, want)
		}
	}
}
