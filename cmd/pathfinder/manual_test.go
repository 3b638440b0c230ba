package main

import (
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// Every command in the manual finds a path, and one that draws a picture draws the one that is shown.
func TestCommandsInTheManual(t *testing.T) {
	shown := regexp.MustCompile(`(?m)^go run ./cmd/pathfinder ([^#\n]*)`)
	pictures := 0
	for _, page := range append(testkit.Must(filepath.Glob("docs/*.md"))(t), "README.md") {
		for _, match := range shown.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))(t)), -1) {
			line, want, draws := strings.Cut(strings.TrimSpace(match[1]), " -picture ")
			got := filepath.Join(t.TempDir(), filepath.Base(want))
			var more []string
			if draws {
				more = []string{"-picture", got}
				pictures++
			}
			if r := command("", line, more...); r.status != found {
				t.Errorf("%s: %+v", line, r)
			} else if draws && !reflect.DeepEqual(frames(t, got), frames(t, want)) {
				t.Errorf("%s does not draw %s", line, want)
			}
		}
	}
	if pictures == 0 {
		t.Error("found no command that draws")
	}
}

// frames decodes a picture, as its bytes depend on the version of Go.
func frames(t *testing.T, path string) (all []image.Image) {
	file := strings.NewReader(string(testkit.Must(os.ReadFile(path))(t)))
	if filepath.Ext(path) == ".png" {
		return append(all, testkit.Must(png.Decode(file))(t))
	}
	for _, frame := range testkit.Must(gif.DecodeAll(file))(t).Image {
		all = append(all, frame)
	}
	return all
}
