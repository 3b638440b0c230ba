package text

import (
	"bytes"
	"fmt"
	"regexp"
)

// foreignFormats are the files that people most often give a reader of text by mistake.
var foreignFormats = []struct {
	name  string
	start *regexp.Regexp
}{
	{"a PGM image", regexp.MustCompile(`^P[25](\s*\n(\s*#.*\n)*\s*\d+\s+\d+\s| \d+ \d+ \d+\s)`)},
	{"a PBM image", regexp.MustCompile(`^P[14]\s*\n(\s*#.*\n)*\s*\d+ +\d+\r?\n`)},
	{"a PPM image", regexp.MustCompile(`^P[36](\s*\n(\s*#.*\n)*\s*\d+\s+\d+\s| \d+ \d+ \d+\s)`)},
	{"a PNG image", regexp.MustCompile(`^.PNG\r\n\x1a\n`)},
	{"a JPEG image", regexp.MustCompile(`(?s)^.{4}\x00.JFIF\x00|^.{6}Exif\x00`)},
	{"a GIF image", regexp.MustCompile(`^GIF8[79]a`)},
	{"a BMP image", regexp.MustCompile(`(?s)^BM.{1,4}\x00{4}`)},
	{"a TNTP network", regexp.MustCompile(`(?m)^\s*<NUMBER OF (ZONES|NODES|LINKS)>`)},
	{"a TSPLIB problem", regexp.MustCompile(`^\s*(NAME|COMMENT|TYPE) *: .*\s+(NAME|COMMENT|TYPE|DIMENSION) *:`)},
	{"an ESRI ASCII raster", regexp.MustCompile(`(?i)^\s*(n(cols|rows)\s+\d+\s+){2}`)},
	{"a map from Tiled", regexp.MustCompile(`^\s*(<\?xml.*>\s*)?(<!DOCTYPE map|<map\s)|^\s*\{[^\[]*"(compressionlevel|infinite|layers|tiledversion)"\s*:`)},
	{"a ZIP archive or a spreadsheet's own format", regexp.MustCompile(`^PK\x03\x04`)},
}

// refuseForeign returns an error that names the format of a file that begins with head, if it is a foreign one.
func refuseForeign(head []byte) error {
	for _, format := range foreignFormats {
		if format.start.Match(bytes.TrimPrefix(head, []byte(byteOrderMark))) {
			return fmt.Errorf("this is %s, which this reader does not take", format.name)
		}
	}
	return nil
}
