package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/search"
)

const (
	maxBodyBytes = 1 << 20
	timeLimit    = 10 * time.Second
)

var (
	errBadRequest = errors.New("bad request")
	errTooLarge   = errors.New("request too large")
)

func newHandler(network *roads.Network) http.Handler {
	s := service{network}
	mux := http.NewServeMux()
	mux.Handle("/route", endpoint(http.MethodGet, s.route))
	mux.Handle("/table", endpoint(http.MethodPost, s.table))
	mux.Handle("/isochrone", endpoint(http.MethodGet, s.isochrone))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		fail(w, http.StatusNotFound, "ask for /route, /table or /isochrone")
	})
	return http.MaxBytesHandler(mux, maxBodyBytes)
}

// endpoint serves the JSON that a function returns. It checks the method, as the mux would refuse in plain text.
func endpoint(method string, answer func(context.Context, *http.Request) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != method {
			w.Header().Set("Allow", method)
			fail(w, http.StatusMethodNotAllowed, fmt.Sprintf("%s needs %s", r.URL.Path, method))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeLimit)
		defer cancel()
		body, err := answer(ctx, r)
		if err != nil {
			fail(w, statusOf(err), err.Error())
			return
		}
		reply(w, http.StatusOK, body)
	}
}

func statusOf(err error) int {
	_, isLongBody := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isLongBody, errors.Is(err, errTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errBadRequest), errors.Is(err, search.ErrBadNode), errors.Is(err, search.ErrBadCost):
		return http.StatusBadRequest
	case errors.Is(err, search.ErrNoPath):
		return http.StatusNotFound
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

func fail(w http.ResponseWriter, status int, message string) {
	body, _ := json.Marshal(map[string]string{"error": message}) // strings never fail
	reply(w, status, body)
}

func reply(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // if the client has gone, there is nobody to tell
}
