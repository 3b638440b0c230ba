package grid_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

const header = "type octile\nheight 2\nwidth 3\nmap\n"

func TestRead(t *testing.T) {
	for name, r := range testkit.Encodings("# #\n\n+-\n") {
		if g, err := grid.Read(r, nil); err != nil || g.Draw(nil) != "# #\n   \n+- \n" {
			t.Errorf("%s: %v", name, err)
		}
	}
	for file, want := range map[string]string{
		header + "..@\nT..\n":                                  "..@\nT..\n",
		header + "\n..@  \n\nT..\n \n":                         "..@\nT..\n",
		"\nTYPE Octile \nWidth  3\n\nHEIGHT\t2\nMap\n..@\nT..": "..@\nT..\n",
		header + "\n @\n":                                      "   \n @ \n",
		"   \n#\n #  \n":                                       "#   \n #  \n",
		"..\n##\n.. \n  \n":                                    "..\n##\n..\n",
		".# \n.. \n":                                           ".# \n.. \n",
		" \n" + header + "...\n...":                            "...\n...\n",
		"  \n##\n":                                             "  \n##\n",
	} {
		if g, err := grid.Read(strings.NewReader(file), nil); err != nil || g.Draw(nil) != want {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"": "no map", "..\n.?\n": "line 2, column 2: unknown character '?'", ".\t.\n": "column 2",
		"...\n..\n...\n": "line 2: this row has 2 cells", "..\n\n..\n": "line 2: an empty line",
		header:                                 "no map",
		header + "...\n":                       "has 1 rows, but its header declares 2",
		header + "...\n...\n...\n":             "has 3 rows",
		header + "...\n..":                     "line 6: this row has 2 cells",
		header + "....\n...\n":                 "line 5: this row has 4 cells",
		".~.\n?~x\n":                           "line 1, column 2: unknown characters '~', '?', 'x'; give each a cost, or inf for a wall (Terrain)",
		"P2\n# by hand\n2 1\n255\n0 255\n":     "a PGM image",
		"P5 2 1 255\n\x00\xff":                 "a PGM image",
		"height 2\nmap\n":                      "line 2: the header needs",
		"height -2\n":                          "positive number",
		"height 99999\nwidth 99999\nmap\n":     "MaxCells",
		"height 1\nwidth 99999999\nmap\n# #\n": "no row is near the width",
		"\x89PNG\r\n\x1a\nrubbish":             "EOF",
	} {
		_, err := grid.Read(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
}

func TestReadWorld(t *testing.T) {
	files := testkit.Encodings("0 1 2\n0 0 0\n")
	for _, s := range []string{"012\n\n000\n", "0,1,2,\n0;0;0", " 0\t1  2 \n\"0\",\"0\",\"0\"\n"} {
		files[s] = strings.NewReader(s)
	}
	for name, r := range files {
		if g, err := grid.ReadWorld(r, nil); err != nil || g.Draw(nil) != "012\n000\n" {
			t.Errorf("%q: %v", name, err)
		}
	}
	for file, want := range map[string]string{"0 3\n4 0\n": "column 3: unknown characters '3', '4'", "0 10\n": "one character", "0,,1\n": "one character", "0 0\n0\n": "line 2", "": "no map"} {
		_, err := grid.ReadWorld(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
}

func swatches(tb testing.TB) (image.Image, []byte) {
	img := image.NewNRGBA(image.Rect(5, 5, 10, 6)) // the last pixel stays transparent
	for x, c := range []color.Color{color.Black, color.Gray{100}, color.Gray{150}, color.White} {
		img.Set(5+x, 5, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		tb.Fatal(err)
	}
	return img, file.Bytes()
}

func TestImages(t *testing.T) {
	img, file := swatches(t)
	for threshold, want := range map[float64]string{0: "@@...\n", 0.1: "@....\n", 1: "@@@..\n"} {
		opts := &grid.Options{Threshold: threshold}
		direct, read := testkit.Must(grid.FromImage(img, opts))(t), testkit.Must(grid.Read(bytes.NewReader(file), opts))(t)
		if direct.Draw(nil) != want || read.Draw(nil) != want {
			t.Errorf("threshold %v: %q and %q, want %q", threshold, direct.Draw(nil), read.Draw(nil), want)
		}
	}
	_, err := grid.FromImage(image.NewUniform(color.White), nil)
	testkit.WantRefusal(t, "an endless image", err, "MaxPixels")
}

func TestReadScenarios(t *testing.T) {
	want := []grid.Scenario{{Bucket: 1, Map: "a map", Width: 9, Height: 8, Start: image.Pt(1, 2), Goal: image.Pt(3, 4), Length: 2.83}}
	files := testkit.Encodings("version 1\n1\ta map\t9\t8\t1\t2\t3\t4\t2.83\n")
	for _, s := range []string{"Version 1.0\n1 a map 9 8 1 2 3 4 2.83", "1;a map;9;8;1;2;3;4;2,83;\n"} {
		files[s] = strings.NewReader(s)
	}
	for name, r := range files {
		if got, err := grid.ReadScenarios(r, nil); !cmp.Equal(got, want) {
			t.Errorf("%q: %+v, %v", name, got, err)
		}
	}
	for file, want := range map[string]string{
		"version 1\n": "no scenarios", "0 m 9 8 1 2 3 4\n": "8 cells", "version 1\n0 m 1 2 3 4 5\n": "7 cells",
		"0 m 9 8 1 2 3 4 5\n0 m 1 2 3 4 5\n": "line 2: want", "0 m 9 8 1 x 3 4 5\n": "column 11", "0 m 9 8 1 2 3 4 -5\n": "not a length",
	} {
		_, err := grid.ReadScenarios(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
}

func TestReadOldScenarios(t *testing.T) {
	want := []grid.Scenario{{Bucket: 1, Map: "my old map", Start: image.Pt(1, 2), Goal: image.Pt(3, 4), Length: 2.83}}
	for _, file := range []string{"1\tmy old map\t1\t2\t3\t4\t2.83\n", "1 my old map 1 2 3 4 2.83\n", "version 0\n1,my old map,1,2,3,4,2.83\n"} {
		if got, err := grid.ReadScenarios(strings.NewReader(file), nil); !cmp.Equal(got, want) {
			t.Errorf("%q: %+v, %v", file, got, err)
		}
	}
}

// crossable searches from corner to corner with every engine.
func crossable(t *testing.T, g *grid.Grid) {
	t.Helper()
	goal := g.Bounds().Max.Sub(image.Pt(1, 1))
	var want result
	for i, e := range engines(g) {
		res, err := e.find(t.Context(), between(image.Point{}, goal))
		if i == 0 {
			want = res
		} else if res.Cost != want.Cost {
			t.Errorf("%s: %v, %v; want %v", e.name, res.Cost, err, want.Cost)
		}
	}
}

func FuzzRead(f *testing.F) {
	_, file := swatches(f)
	f.Add(string(file), uint8(0))
	f.Add(header+".W@\n...\n", uint8(1))
	f.Add("  #\n\n# \n", uint8(3))
	f.Fuzz(func(t *testing.T, file string, rule uint8) {
		if g, err := grid.Read(strings.NewReader(file), &grid.Options{Rules: grid.Rules{Diagonal: grid.Diagonal(rule % 4)}, Limits: testkit.Small}); !testkit.Refused(t, err) {
			crossable(t, g)
		}
	})
}

func FuzzReadWorld(f *testing.F) {
	f.Add("0 1 2\n0,0,0\n")
	f.Fuzz(func(t *testing.T, file string) {
		if g, err := grid.ReadWorld(strings.NewReader(file), &grid.Options{Rules: grid.MountainRules(), Limits: testkit.Small}); !testkit.Refused(t, err) {
			crossable(t, g)
		}
	})
}

func FuzzReadScenarios(f *testing.F) {
	f.Add("version 1\n1\tm\t9\t8\t1\t2\t3\t4\t2.83\n")
	f.Fuzz(func(t *testing.T, file string) {
		if rows, err := grid.ReadScenarios(strings.NewReader(file), &grid.Options{Limits: testkit.Small}); !testkit.Refused(t, err) && rows[0].Length < 0 {
			t.Errorf("read %+v", rows[0])
		}
	})
}
