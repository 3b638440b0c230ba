package text_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/text"
)

func dataLines(r io.Reader, limits graphs.Limits) (lines []string, err error) {
	s := text.NewScanner(r, limits)
	for s.ScanData() {
		lines = append(lines, s.Line.Text)
	}
	return lines, s.Err()
}

func TestEncodings(t *testing.T) {
	want := []string{"Göteborg å", strings.Repeat("long ", 100_000), "end"}
	for name, r := range testkit.Encodings(strings.Join(want, "\n") + "\n") {
		if got, err := dataLines(r, graphs.Limits{}); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: %d lines, %v", name, len(got), err)
		}
	}
	for input, want := range map[string]string{
		"\x80 \x93a\x94": "€ “a”", "\xff\xfe\x3d\xd8\x00\xde": "😀", "a\r\n\x1a": "a",
		"\xff\xfea\x00b": "a\ufffd", "\xff\xfe\x3d\xd8a\x00": "\ufffda", "\x81\x8d": "\u0081\u008d",
	} {
		if got, err := dataLines(strings.NewReader(input), graphs.Limits{}); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gave %q, %v", input, got, err)
		}
	}
}

func TestAFileHasOneEncoding(t *testing.T) {
	const ambiguous = "Gro\xdf\x96Gerau" // valid UTF-8 too
	far := strings.Repeat("plain\n", 50_000)
	for file, want := range map[string]string{
		ambiguous + "\n" + far + "K\xf6ln": "Groß–Gerau",
		ambiguous + "\n" + far + "Köln":    ambiguous,
		"#K\xf6ln\n" + ambiguous:           "Groß–Gerau",
	} {
		if got, err := dataLines(strings.NewReader(file), graphs.Limits{}); err != nil || got[0] != want {
			t.Errorf("%.20q gave %q, %v", file, got[:min(len(got), 1)], err)
		}
	}
}

func TestALiveScannerDoesNotReadAhead(t *testing.T) {
	s := text.NewScanner(io.MultiReader(strings.NewReader("Köln\n"), iotest.ErrReader(io.ErrNoProgress)), graphs.Limits{})
	s.IsLive = true
	if !s.Scan() || s.Line.Text != "Köln" {
		t.Errorf("%q, %v", s.Line.Text, s.Err())
	}
}

func TestForeignFormatsAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"<NUMBER OF ZONES> 24\t\r\n<NUMBER OF NODES> 24\r\n":             "TNTP",
		"NAME: berlin52\nTYPE: TSP\n":                                    "TSPLIB",
		"\ufeffNAME : a280\r\nCOMMENT : drilling\r\n":                    "TSPLIB",
		"NCOLS         4\r\nNROWS         6\r\nxllcorner 0\r\n":          "ESRI",
		"<?xml version=\"1.0\"?>\n<map version=\"1.10\" width=\"3\">":    "Tiled",
		"{ \"compressionlevel\":-1,\n \"height\":3":                      "Tiled",
		"{\"height\":3,\"layers\":[":                                     "Tiled",
		"GIF89a\x01\x00\x01\x00":                                         "GIF",
		"BM\xc3\xa6\x00\x00\x00\x00\x00\x00\x36\x00\x00\x00\x28\x00\x00": "BMP",
	} {
		_, err := dataLines(strings.NewReader(file), graphs.Limits{})
		testkit.WantRefusal(t, file, err, want)
	}
}

func zipped(s string) string {
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	_, _ = io.WriteString(z, s)
	_ = z.Close()
	return out.String()
}

func TestRefusals(t *testing.T) {
	many := zipped(strings.Repeat("line\n", 150))
	for input, want := range map[string]string{
		"a\nb\x00c\nand more text":         "line 2: a zero byte",
		"\ufeffå\n\xe5\n":                  "line 2: the file mixes UTF-8",
		many[:len(many)-5]:                 "cut short",
		"a\n" + strings.Repeat("x", 101):   "line 2: input too large: over 100 bytes in a line (MaxLine)",
		zipped(strings.Repeat("\n", 1001)): "MaxBytes",
	} {
		_, err := dataLines(strings.NewReader(input), graphs.Limits{MaxBytes: 1000, MaxLine: 100})
		testkit.WantRefusal(t, input, err, want)
	}
	broken := io.MultiReader(strings.NewReader(strings.Repeat("whole\n", 100)+"par"), iotest.ErrReader(io.ErrClosedPipe))
	if lines, err := dataLines(broken, graphs.Limits{}); !errors.Is(err, io.ErrClosedPipe) || slices.Contains(lines, "par") {
		t.Errorf("a failing reader gave %v", err)
	}
}

func TestCells(t *testing.T) {
	for line, want := range map[string][]string{
		" 1  2\t3 ": {"1", "2", "3"}, "1, 2 ,3,,": {"1", "2", "3"}, `"1";"2"`: {"1", "2"},
		"1,,3": {"1", "", "3"}, "1\t\t3": {"1", "", "3"}, "1,5;2": {"1,5", "2"}, "1,5 2": {"1,5", "2"}, ";;": nil,
		"2 −1,5": {"2", "−1,5"},
	} {
		var got []string
		for cell := range (text.Line{Text: line}).Cells() {
			got = append(got, cell.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %q", line, got)
		}
	}
}
