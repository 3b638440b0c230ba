package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func read(t *testing.T, path string) string {
	return strings.ReplaceAll(string(testkit.Must(os.ReadFile(path))(t)), "\r", "")
}

func pages(t *testing.T) []string {
	return append(testkit.Must(filepath.Glob("*.md"))(t), "../README.md")
}

// gist returns code without its layout, and without the checks of errors that the manual leaves out.
func gist(code string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(code, "check(err)", "")), " ")
}

func TestCodeIsQuotedFromExamples(t *testing.T) {
	compiled := ""
	for _, path := range []string{"manual_test.go", "../examples/knight/main.go", "../search/example_test.go", "../search/resource/example_test.go"} {
		compiled += read(t, path)
	}
	compiled = gist(compiled)
	goBlock := regexp.MustCompile("(?s)```go\n(.*?)```")
	for _, page := range pages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(compiled, gist(block[1])) {
				t.Errorf("no example has this code of %s:\n%s", page, block[1])
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)#?([a-z-]*)\)`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target, heading := page, strings.ReplaceAll(match[2], "-", " ")
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading != "" && !strings.Contains(strings.ToLower(read(t, target)), "# "+heading+"\n") {
				t.Errorf("%s: %s has no heading %q", page, target, heading)
			}
		}
	}
}
