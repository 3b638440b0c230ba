package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
)

// The small maps have these nodes, about 111 m apart. Node 0 is missing from them.
//
//	1 2 3
//	4 5 6
//	7 8 9
func placeOf(node int) geo.LatLon {
	return geo.LatLon{Lat: float64(2-(node-1)/3) / 1000, Lon: float64((node-1)%3) / 1000}
}

// tags writes "key=value,key=value" as XML. Of two with one key, the first counts.
func tags(list string) (xml string) {
	for tag := range strings.SplitSeq(list, ",") {
		if key, value, ok := strings.Cut(tag, "="); ok {
			xml += fmt.Sprintf("<tag k=%q v=%q/>", key, value)
		}
	}
	return xml
}

// way writes a way whose id is also its nodes: 456 runs from 4 by 5 to 6. It is residential by default.
func way(id int, list string) string {
	xml := fmt.Sprintf(`<way id="%d">`, id)
	for _, node := range fmt.Sprint(id) {
		xml += fmt.Sprintf(`<nd ref="%c"/>`, node)
	}
	return xml + tags(list+",highway=residential") + "</way>"
}

func ways(ids ...int) (xml string) {
	for _, id := range ids {
		xml += way(id, "")
	}
	return xml
}

// restriction writes a relation with members such as "from:45 via:5 to:52". A single digit is a node.
func restriction(list, members string) string {
	xml := `<relation id="1">`
	for member := range strings.FieldsSeq(members) {
		role, ref, _ := strings.Cut(member, ":")
		kind := "way"
		if len(ref) == 1 {
			kind = "node"
		}
		xml += fmt.Sprintf("<member type=%q ref=%q role=%q/>", kind, ref, role)
	}
	return xml + tags(list+",type=restriction") + "</relation>"
}

// document writes the nine nodes, with some tags on node 5, and then a body.
func document(tagsOf5, body string) string {
	xml := `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<osm version="0.6">` + "\n"
	for node := 1; node <= 9; node++ {
		xml += fmt.Sprintf(`<node id="%d" lat="%v" lon="%v">`, node, placeOf(node).Lat, placeOf(node).Lon)
		if node == 5 {
			xml += tags(tagsOf5)
		}
		xml += "</node>\n"
	}
	return xml + body + "\n</osm>\n"
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustLoad(tb testing.TB, path string) *roadMap {
	tb.Helper()
	m, err := load(tb.Context(), path, func(_, _ int64) {})
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func mustBuild(tb testing.TB, all []roads.Road, bans [][]roads.Leg) *roads.Network {
	tb.Helper()
	network, err := roads.Build(tb.Context(), all, bans, &roads.Options{UTurn: uTurnSeconds, MaxSnap: maxSnapMetres})
	if err != nil {
		tb.Fatal(err)
	}
	return network
}

// loadXML also checks that the library accepts the result.
func loadXML(t *testing.T, tagsOf5, body string) *roadMap {
	t.Helper()
	m := mustLoad(t, writeFile(t, "small.osm", document(tagsOf5, body)))
	mustBuild(t, m.roads, m.bans)
	return m
}

// bansOf writes each ban as its junctions, in sorted order.
func bansOf(m *roadMap) string {
	var all []string
	for _, ban := range m.bans {
		text := fmt.Sprint(m.start(ban[0]))
		for _, leg := range ban {
			text += fmt.Sprint(m.end(leg))
		}
		all = append(all, text)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestWayTags(t *testing.T) {
	for list, want := range map[string][2]float64{ // km/h forward and backward, or 0 if closed
		"":                             {25, 25},
		"highway=service":              {15, 15},
		"highway=footway":              {},
		"highway=construction":         {},
		"highway=service,area=yes":     {},
		"access=no":                    {},
		"access=private":               {},
		"access=destination":           {25, 25},
		"access=unknown":               {25, 25},
		"access=delivery; destination": {25, 25},
		"vehicle=no":                   {},
		"bicycle=no":                   {25, 25},

		"access=no,vehicle=yes":         {25, 25},
		"vehicle=yes,motor_vehicle=no":  {},
		"motor_vehicle=no,motorcar=yes": {25, 25},
		"motorcar=no,access=yes":        {},

		"oneway=yes":                    {25, 0},
		"oneway=true":                   {25, 0},
		"oneway=1":                      {25, 0},
		"oneway=-1":                     {0, 25},
		"oneway=reverse":                {0, 25},
		"oneway=no":                     {25, 25},
		"oneway=alternating":            {25, 25},
		"oneway=reversible":             {},
		"oneway=yes,oneway:motorcar=no": {25, 25},
		"junction=roundabout":           {25, 0},
		"junction=roundabout,oneway=no": {25, 25},
		"highway=motorway":              {100, 0},
		"highway=motorway,oneway=no":    {100, 100},
		"highway=motorway,oneway=-1":    {0, 100},
		"highway=trunk":                 {80, 80},

		"maxspeed=30":                      {30, 30},
		"maxspeed=30 km/h":                 {30, 30},
		"maxspeed=30 mph":                  {48.28, 48.28},
		"maxspeed=30,maxspeed:backward=50": {30, 50},
		"maxspeed=none":                    {25, 25},
		"maxspeed=walk":                    {7, 7},
		"maxspeed=40;60":                   {25, 25},
		"maxspeed=0":                       {25, 25},
		"maxspeed=-30":                     {25, 25},
		"maxspeed=NaN":                     {25, 25},
		"maxspeed=Inf":                     {25, 25},
	} {
		var got [2]float64
		if m := loadXML(t, "", ways(12)+way(456, list)); len(m.roads) > 1 {
			km := geo.Distance(placeOf(4), placeOf(6)) / 1000
			got = [2]float64{3600 * km / m.roads[1].Forward, 3600 * km / m.roads[1].Backward}
		}
		if !(math.Abs(got[0]-want[0]) < 0.01 && math.Abs(got[1]-want[1]) < 0.01) {
			t.Errorf("%s gives %v km/h, want %v", list, got, want)
		}
	}
}

func TestCutting(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"a crossing", ways(456, 258), "45 56 25 58"},
		{"a crossing with a footway", ways(456) + way(258, "highway=footway"), "456"},
		{"missing nodes", ways(1200456070), "12 456"},
		{"a closed way", ways(12541), "12541"},
		{"a closed way with a side road", ways(12541, 56), "125 541 56"},
		{"a way that touches itself", ways(456325, 58), "45 56325 58"},
		{"a way that crosses itself", ways(4563258), "45 56325 58"},
		{"a node twice in a row", ways(4556), "456"},
		{"ways of one node and none", ways(12, 9) + `<way id="7">` + tags("highway=primary") + "</way>", "12"},
	} {
		var got []string
		for _, road := range loadXML(t, "", c.body).roads {
			nodes := ""
			for _, place := range road.Shape {
				nodes += fmt.Sprint(7 - 3*math.Round(1000*place.Lat) + math.Round(1000*place.Lon))
			}
			if !strings.HasPrefix(nodes, fmt.Sprint(road.From)) || !strings.HasSuffix(nodes, fmt.Sprint(road.To)) {
				t.Errorf("%s: road %s runs from %d to %d", c.name, nodes, road.From, road.To)
			}
			got = append(got, nodes)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: the roads are %v, want %s", c.name, got, c.want)
		}
	}
}

func TestBarriers(t *testing.T) {
	for list, blocks := range map[string]bool{
		"barrier=bollard":                        true,
		"barrier=block":                          true,
		"barrier=bollard,bicycle=yes":            true,
		"barrier=bollard,motorcar=yes":           false,
		"barrier=bollard,access=yes":             false,
		"barrier=bollard,access=yes,motorcar=no": true,
		"barrier=gate":                           false,
		"barrier=gate,access=private":            true,
		"highway=crossing":                       false,
	} {
		m := loadXML(t, list, ways(456, 412, 236))
		network := mustBuild(t, m.roads, m.bans)
		across := 2.0
		if blocks {
			across = 4
		}
		for ends, want := range map[[2]int]float64{{4, 6}: across, {6, 4}: across, {4, 5}: 1, {6, 5}: 1} {
			route, err := network.Route(t.Context(), placeOf(ends[0]), placeOf(ends[1]))
			if got := math.Round(route.Metres / 111); err != nil || got != want {
				t.Errorf("%s: %v takes %v steps, %v; want %v", list, ends, got, err, want)
			}
		}
	}
}

func TestRestrictions(t *testing.T) {
	const left, noLeft = "from:45 via:5 to:52", "restriction=no_left_turn"
	cross := ways(45, 56, 52, 85)
	long := ways(14, 456, 58, 96, 63, 98) // 456 has a junction half way, and 96 is drawn backwards
	for _, c := range []struct {
		name, ways, tags, members, bans string
		skipped                         int
	}{
		{"no turn", cross, noLeft, left, "452", 0},
		{"against the order of the nodes", cross, noLeft, "to:85 via:5 from:56", "658", 0},
		{"no U-turn on a one-way way", way(456, "oneway=yes") + ways(52), "restriction=no_u_turn", "from:456 via:5 to:456", "", 1},
		{"no U-turn", cross, "restriction=no_u_turn", "from:45 via:5 to:45", "454", 0},
		{"only straight on", cross, "restriction=only_straight_on", "from:45 via:5 to:56", "452 454 458", 0},
		{"only a U-turn", cross, "restriction=only_u_turn", "from:45 via:5 to:45", "452 456 458", 0},
		{"no entry", cross, "restriction=no_entry", left + " from:56", "452 652", 0},
		{"a long from", ways(1456, 47, 63), noLeft, "from:1456 via:6 to:63", "463", 0},
		{"a one-way from runs on", way(456, "oneway=yes") + ways(52), noLeft, "from:456 via:5 to:52", "452", 0},
		{"for cars", cross, "restriction:motorcar=no_left_turn", left, "452", 0},
		{"for cars above all", cross, "restriction=only_left_turn,restriction:motorcar=no_left_turn", left, "452", 0},
		{"for cars by type", cross, noLeft + ",type=restriction:motorcar", left, "452", 0},
		{"for lorries", cross, "restriction:hgv=no_left_turn", left, "", 0},
		{"for lorries by type", cross, noLeft + ",type=restriction:hgv", left, "", 0},
		{"another type", cross, noLeft + ",type=motorcar", left, "", 0},
		{"except cars", cross, noLeft + ",except=psv;motorcar", left, "", 0},
		{"except bicycles", cross, noLeft + ",except=bicycle", left, "452", 0},
		{"only at a red light", cross, "restriction=no_left_turn_on_red", left, "", 0},

		{"via a way", long, noLeft, "from:14 via:456 to:63", "14563", 0},
		{"via a way backwards", long, noLeft, "from:63 via:456 to:14", "36541", 0},
		{"via two ways", long, noLeft, "from:14 via:456 via:96 to:98", "145698", 0},
		{"only via a way", long, "restriction=only_left_turn", "from:14 via:456 to:63", "141 1454 14565 14569 1458", 0},

		{"an unknown kind", cross, "restriction=give_way", left, "", 1},
		{"no from", cross, noLeft, "via:5 to:52", "", 1},
		{"no via", cross, noLeft, "from:45 to:52", "", 1},
		{"no to", cross, noLeft, "from:45 via:5", "", 1},
		{"a via elsewhere", cross, noLeft, "from:45 via:6 to:52", "", 1},
		{"a node for a way", cross + strings.Replace(ways(53), "53", "3", 1), noLeft, "from:45 via:5 to:3", "", 1},
		{"a missing way", cross, "restriction=only_left_turn", "from:45 via:5 to:59", "", 1},
		{"only the wrong way", ways(45, 56) + way(25, "oneway=yes"), "restriction=only_left_turn", "from:45 via:5 to:25", "", 1},
		{"only two ways", cross, "restriction=only_left_turn", left + " to:56", "", 1},
		{"a from runs on", ways(456, 52), noLeft, "from:456 via:5 to:52", "", 1},
		{"via ways that do not join", long, noLeft, "from:14 via:456 via:98 to:58", "", 1},
		{"a via way with a gap", ways(14, 45089, 96), noLeft, "from:14 via:45089 to:96", "", 1},
	} {
		m := loadXML(t, "", c.ways+restriction(c.tags, c.members))
		if got := bansOf(m); got != c.bans || m.skipped != c.skipped || m.used != min(len(c.bans), 1) {
			t.Errorf("%s: bans %q, %d used and %d skipped; want %q and %d skipped", c.name, got, m.used, m.skipped, c.bans, c.skipped)
		}
	}
}
