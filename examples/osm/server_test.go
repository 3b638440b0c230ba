package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// newTestHandler serves a ring of roads, with a far one-way road that nothing joins.
func newTestHandler(t *testing.T) http.Handler {
	const far = `<node id="10" lat="1" lon="1"/><node id="11" lat="1" lon="1.001"/>
		<way id="1"><nd ref="10"/><nd ref="11"/><tag k="highway" v="motorway"/></way>`
	m := loadXML(t, "", ways(12, 23, 36, 69, 14, 47, 78, 89)+far)
	return newHandler(mustBuild(t, m.roads, m.bans))
}

// ask makes a request such as "GET /route", and returns the status and the decoded reply.
func ask[T any](ctx context.Context, t *testing.T, h http.Handler, request, body string) (status int, reply T) {
	t.Helper()
	method, target, _ := strings.Cut(request, " ")
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequestWithContext(ctx, method, target, strings.NewReader(body)))
	if err := json.Unmarshal(w.Body.Bytes(), &reply); err != nil || w.Header().Get("Content-Type") != "application/json" {
		t.Fatalf("%s gives %q with %v: %v", request, w.Body, w.Header(), err)
	}
	return w.Code, reply
}

type feature struct {
	Type       string
	Geometry   struct{ Type string }
	Properties struct{ Seconds, Metres float64 }
	Features   []feature
}

func TestRoute(t *testing.T) {
	h := newTestHandler(t)
	const request = "GET /route?from=0.002,0&to=0,0.002"
	status, route := ask[feature](t.Context(), t, h, request, "")
	if p := route.Properties; status != http.StatusOK || route.Geometry.Type != "LineString" || math.Round(p.Metres) != 445 || math.Round(p.Seconds) != 64 {
		t.Errorf("the route is %d %+v", status, route)
	}
	for n, want := range []int{1, 2, 2} {
		status, all := ask[feature](t.Context(), t, h, fmt.Sprint(request, "&alternatives=", n), "")
		if status != http.StatusOK || all.Type != "FeatureCollection" || len(all.Features) != want {
			t.Errorf("alternatives=%d gives %d %+v, want %d routes", n, status, all, want)
		}
	}
}

func TestIsochrone(t *testing.T) {
	status, got := ask[feature](t.Context(), t, newTestHandler(t), "GET /isochrone?from=0,0&seconds=20", "")
	if status != http.StatusOK || got.Geometry.Type != "Polygon" || got.Properties.Seconds != 20 {
		t.Errorf("the isochrone is %d %+v", status, got)
	}
}

func TestTable(t *testing.T) {
	const body = `{"from": [[0,0], [1,1]], "to": [[0,0.002], [1,1.001], [0,0]]}`
	status, table := ask[map[string][][]*float64](t.Context(), t, newTestHandler(t), "POST /table", body)
	for name, want := range map[string]string{"seconds": "32 null 0 / null 4 null / ", "metres": "222 null 0 / null 111 null / "} {
		got := ""
		for _, row := range table[name] {
			for _, cell := range row {
				if cell == nil {
					got += "null "
				} else {
					got += fmt.Sprintf("%.0f ", *cell)
				}
			}
			got += "/ "
		}
		if status != http.StatusOK || got != want {
			t.Errorf("the %s are %d %s, want %s", name, status, got, want)
		}
	}
}

func TestBadRequests(t *testing.T) {
	h := newTestHandler(t)
	many := "[" + strings.Repeat("[0,0],", 500) + "[0,0]]"
	for _, c := range []struct {
		request, body string
		status        int
	}{
		{"GET /route?from=0,0", "", 400},
		{"GET /route?from=0&to=0,0", "", 400},
		{"GET /route?from=north,0&to=0,0", "", 400},
		{"GET /route?from=0,0,0&to=0,0", "", 400},
		{"GET /route?from=NaN,0&to=0,0", "", 400},
		{"GET /route?from=91,0&to=0,0", "", 400},
		{"GET /route?from=0.5,0.5&to=0,0", "", 400},
		{"GET /route?from=0,0&to=0,0&alternatives=-1", "", 400},
		{"GET /route?from=0,0&to=0,0&alternatives=6", "", 400},
		{"GET /route?from=0,0&to=0,0&alternatives=true", "", 400},
		{"GET /route?from=0,0&to=1,1", "", 404},
		{"GET /route?from=0,0&to=1,1&alternatives=1", "", 404},
		{"GET /isochrone?seconds=1", "", 400},
		{"GET /isochrone?from=0,0", "", 400},
		{"GET /isochrone?from=0,0&seconds=-1", "", 400},
		{"GET /isochrone?from=0,0&seconds=NaN", "", 400},
		{"POST /table", "", 400},
		{"POST /table", `{"from": [[0,0]]}`, 400},
		{"POST /table", `{"from": [[0]], "to": [[0,0]]}`, 400},
		{"POST /table", `{"from": [[0,0,0]], "to": [[0,0]]}`, 400},
		{"POST /table", `{"from": [[0,null]], "to": [[0,0]]}`, 400},
		{"POST /table", `{"from": [[0,0]], "to": [[5,5]]}`, 400},
		{"POST /table", `{"from": [[0,0]], "to": [[0,0]]} more`, 400},
		{"POST /table", `{"from": ` + many + `, "to": ` + many + `}`, 413},
		{"POST /table", strings.Repeat(" ", maxBodyBytes) + `{"from": [[0,0]], "to": [[0,0]]}`, 413},
		{"GET /table", "", 405},
		{"POST /route?from=0,0&to=0,0", "", 405},
		{"GET /", "", 404},
	} {
		status, reply := ask[struct{ Error string }](t.Context(), t, h, c.request, c.body)
		if status != c.status || reply.Error == "" {
			t.Errorf("%s %.50q gives %d %q, want %d and a message", c.request, c.body, status, reply.Error, c.status)
		}
	}
}

func TestCancelledRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status, _ := ask[feature](ctx, t, newTestHandler(t), "GET /route?from=0,0&to=0,0.002", ""); status != http.StatusServiceUnavailable {
		t.Errorf("the status is %d, want 503", status)
	}
}

func TestRunServesAndStops(t *testing.T) {
	path := writeFile(t, "small.osm", document("", ways(78, 89)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out, stdout := io.Pipe()
	var stderr strings.Builder
	done := make(chan error, 1)
	go func() {
		done <- run(ctx, path, 0, stdout, &stderr)
		_ = stdout.Close()
	}()
	line, _ := bufio.NewReader(out).ReadString('\n')
	url := strings.TrimSpace(strings.TrimPrefix(line, "serving on "))
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("it printed %q", line)
	}
	response, err := http.Get(url + "/route?from=0,0&to=0,0.002")
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	cancel()
	if err := <-done; err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("it answered %s, and ended with %v", response.Status, err)
	}
	for _, want := range []string{"reading: 100%", "2 roads; 0 restrictions used, 0 skipped", "preparing: 100%"} {
		if !strings.Contains(stderr.String(), want) {
			t.Errorf("it showed %q, without %q", stderr.String(), want)
		}
	}
}
