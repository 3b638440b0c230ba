package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestCountingCheapestPaths(t *testing.T) {
	open := scratchFile(t, "open", strings.Repeat(strings.Repeat(".", 61)+"\n", 41))
	const choose100of40 = "13746234145802811501267369720"
	r := command("", "-count -diagonal never astar GridGraph-NoGrid", open, "0:0", "60:40")
	if !strings.HasSuffix(r.stdout, "\nNumber of cheapest paths: "+choose100of40+"\n") {
		t.Errorf("%+v", r)
	}
	for edges, want := range map[string]string{
		"s a 1\na g 1\ns g 2\ns b 1\nb g 2\n": "2",
		"s a 1\na b 0\nb a 0\na g 1\n":        "endless",
		"g s 1\n":                             "",
	} {
		for _, line := range command("", "-count -json dfs,ucs AdjacencyGraph", scratchFile(t, "edges", edges), "s", "g").lines(t) {
			if line.Count != want {
				t.Errorf("%q: %+v, want a count of %q", edges, line, want)
			}
		}
	}
	r = command("", "-count -diagonal never -max-expanded 200 astar GridGraph-NoGrid", open, "0:0", "60:40")
	if r.status != stopped || !strings.Contains(r.stdout, "60:40: 100\n") || !strings.Contains(r.stderr, "counting the cheapest paths: ") {
		t.Errorf("%+v", r)
	}
}

// Between these towns there is a route of 52 km, and another by Eastleap of 57.5.
const acrossTowns = ` AdjacencyGraph samples/towns.txt Ashford "Mill End" `

func TestAlternatives(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"ch" + acrossTowns + "-closest -weight 2", "Mill End\nAlternative 1 costs 57.5: Ashford --[14.5]-> Coldwater --[14]-> Eastleap"},
		{"dfs" + acrossTowns, "Mill End\nAlternative 1 costs 52: "},
		{"ucs" + acrossTowns + "-max-cost 57", "Mill End\nNo good alternative was found\n"},
		{"ucs" + acrossTowns + "-json", `"alternatives":[{"cost":57.5,"path":["Ashford","Coldwater","Eastleap","Mill End"]}],`},
	} {
		if r := command("", "-alternatives 1 "+c.line); !strings.Contains(r.stdout, c.want) || strings.Contains(r.stdout, "Alternative 2") || r.stderr != "" {
			t.Errorf("%s: %+v", c.line, r)
		}
	}
}

func TestGeoJSON(t *testing.T) {
	file := filepath.Join(t.TempDir(), "routes.geojson")
	r := command("", "astar"+acrossTowns+"-alternatives 1 -coordinates samples/towns-places.csv -picture", file)
	if r.status != found {
		t.Fatalf("%+v", r)
	}
	type properties struct {
		Name string
		Cost float64
	}
	type geometry struct{ Coordinates [][2]float64 }
	type feature struct {
		Properties properties
		Geometry   geometry
	}
	var got struct{ Features []feature }
	if err := json.Unmarshal(testkit.Must(os.ReadFile(file))(t), &got); err != nil {
		t.Fatal(err)
	}
	want := []feature{
		{properties{"astar", 52}, geometry{[][2]float64{{-1.4, 52.1}, {-1.22, 52.06}, {-0.98, 52.02}, {-0.8, 52.13}}}},
		{properties{"alternative", 57.5}, geometry{[][2]float64{{-1.4, 52.1}, {-1.22, 52.06}, {-1.08, 52.14}, {-0.8, 52.13}}}},
	}
	if diff := cmp.Diff(want, got.Features); diff != "" {
		t.Error(diff)
	}
}
