package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	yardRings = `[[[0,0],[10,0],[10,10],[0,10],[0,0]]]`
	shedRings = `[[[4,2],[6,2],[6,9],[4,9],[4,2]]]`
	yard      = `{"type":"Polygon","coordinates":` + yardRings + `}`
	shed      = `{"type":"Polygon","coordinates":` + shedRings + `}`
)

func feature(properties, geometry string) string {
	return `{"type":"Feature","properties":` + properties + `,"geometry":` + geometry + `}`
}

func collection(features ...string) string {
	return `{"type":"FeatureCollection","features":[` + strings.Join(features, ",") + `]}`
}

func TestPolygons(t *testing.T) {
	const obstacle, straight, round = `{"obstacle":true}`, "9:5: 8\n", "9:5: 10.49\n"
	yardAndShed := collection(feature("null", yard), feature(obstacle, shed))
	for _, c := range []struct {
		file, flags, want string
		status            status
	}{
		{yard, "", straight, found},
		{"\ufeff" + yardAndShed, "", "1:5 --[4.24]-> 4:2 --[2]-> 6:2 --[4.24]-> 9:5", found},
		{`{"type":"Polygon","coordinates":[[[0,0,7],[10,0,7],[10,10,7],[0,10,7]],` + shedRings[1:] + `}`, "", round, found},
		{collection(feature("{}", yard), feature(`{"obstacle":false}`, shed), feature("{}", "null")), "", straight, found},
		{collection(feature("{}", `{"type":"MultiPolygon","coordinates":[`+yardRings+`]}`), feature("{}", `{"type":"Point","coordinates":[1,1]}`),
			feature(obstacle, `{"type":"GeometryCollection","geometries":[`+shed+`]}`)), "", round, found},
		{yardAndShed, "-radius 0.9", "9:5: 12.1\n", found},
		{yardAndShed, "-radius 1", "No path found", noPath},
		{yardAndShed, "-radius 1.5", "start 1:5 is not walkable; the nearest walkable point is 1.5:5", badInput},
		{yardAndShed, "-max-cost 10", "(-max-cost)", stopped},
		{yardAndShed, "-max-memory 100", "(-max-memory)", stopped},
		{yardAndShed, "-limit bytes=20", "(-limit bytes=N)", badInput},
		{yardAndShed, "-radius 6", "no room", badInput},
		{collection(feature(`{"obstacle":0}`, yard), feature(`{"obstacle":1}`, shed)), "", round, found},
		{collection(feature("{}", yard), feature(`{},"obstacle":true`, shed)), "", `belongs in the "properties"`, badInput},
		{collection(feature("{}", yard), feature(obstacle, "null")), "", "this Feature has no area", badInput},
		{collection(feature("{}", yard), feature(obstacle, `{"type":"Polygon"}`)), "", "it has no rings", badInput},
		{collection(feature("{}", yard), feature("{}", `{"type":"MultiPolygon","coordinates":[]}`)), "", straight, found},
		{"", "", "not GeoJSON", badInput},
		{yard + "x", "", "at byte", badInput},
		{"[]", "", "unexpected array", badInput},
		{`{"type":"Topology"}`, "", `"Topology" is not a type of GeoJSON`, badInput},
		{feature(obstacle, shed), "", "no Polygon or MultiPolygon to walk on", badInput},
		{feature(`{"obstacle":"yes"}`, shed), "", `"obstacle" must be true or false`, badInput},
		{collection(feature("{}", yard), feature(obstacle, `{"type":"LineString"}`)), "", "member 1 of a FeatureCollection: this LineString has no area", badInput},
		{strings.Replace(yard, "[10,0]", "[10,null]", 1), "", "position 1 of ring 0 needs two numbers", badInput},
		{strings.Replace(yard, "[10,0],[10,10],", "", 1), "", "world.geojson: ring 0 needs three corners", badInput},
		{strings.Replace(yard, "Polygon", "MultiPolygon", 1), "", "not rings of positions", badInput},
	} {
		r := command("", "auto Polygons "+c.flags, scratchFile(t, "world.geojson", c.file), "1:5", "9:5")
		if r.status != c.status || !strings.Contains(r.stdout+r.stderr, c.want) {
			t.Errorf("%s %s: got %+v, want %q", c.file, c.flags, r, c.want)
		}
	}
}

func TestAMeshIsDrawnWithNoPath(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "mesh.png")
	r := command("", "auto Polygons samples/hall.geojson 2:2 23:4 -radius 1 -picture", picture)
	if _, err := os.Stat(picture); err != nil || r.status != noPath {
		t.Errorf("got %+v, %v", r, err)
	}
	if r := command("", "auto Polygons samples/hall.geojson 2:2 23:4 -timeout 1ns -picture", picture); r.status != stopped {
		t.Errorf("before there is a mesh: %+v", r)
	}
}
