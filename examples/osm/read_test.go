package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(text)); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func wantRefused(t *testing.T, path string) {
	t.Helper()
	if _, err := load(t.Context(), path, func(_, _ int64) {}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("%s gives %v, want an error that names it", path, err)
	}
}

func TestFiles(t *testing.T) {
	good := document("", ways(456, 258))
	packed := gzipped(t, good)
	if m := mustLoad(t, writeFile(t, "good.osm.gz", packed)); len(m.roads) != 4 {
		t.Errorf("the packed file has %d roads, want 4", len(m.roads))
	}
	wantRefused(t, filepath.Join(t.TempDir(), "missing.osm"))
	for name, content := range map[string]string{
		"good.txt":        good,
		"empty.osm":       "",
		"empty.osm.gz":    "",
		"empty.osm.pbf":   "",
		"text.osm.gz":     good,
		"text.osm.pbf":    good,
		"cut.osm":         strings.TrimSuffix(good, "</osm>\n"),
		"cut.osm.gz":      packed[:len(packed)-4],
		"latitude.osm":    strings.Replace(good, `lat="0"`, `lat="north"`, 1),
		"pedestrians.osm": document("", way(12, "highway=footway")),
	} {
		wantRefused(t, writeFile(t, name, content))
	}
}

func TestDamagedPBF(t *testing.T) {
	content, err := os.ReadFile(dataFile(t, "monaco.osm.pbf"))
	if err != nil {
		t.Fatal(err)
	}
	wantRefused(t, writeFile(t, "cut.osm.pbf", string(content[:len(content)-100])))
	content[len(content)/2] ^= 0xff
	wantRefused(t, writeFile(t, "changed.osm.pbf", string(content)))
}
