// Package web reviews cases and grades decks in a browser. It serves a page and its
// JSON API from the binary. docs/review-api.md describes the API.
//
// The server signs with the user's key, so it listens on loopback alone, and
// everything that it serves lies under a secret path.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"goldset"
	"goldset/review"
)

//go:embed assets
var assets embed.FS

// Options say what a server shows, and where.
type Options struct {
	Port      int                   // 0 takes any free one
	View      string                // the view that the page opens on, such as "coverage"; the default is the review
	Session   *review.Session       // if nil, one is opened when the page first asks for cards
	Signer    func() review.Signer  // asked anew each time, since a pull may list the key
	Committed func(review.Result)   // told of each batch; may be nil
	Curated   func(goldset.Outcome) // told of each batch of a deck's verdicts; may be nil
}

// Server serves one set to one person.
type Server struct {
	set      *goldset.Set
	opts     Options
	listener net.Listener
	routes   *http.ServeMux

	token      string
	ticket     string
	ticketUsed atomic.Bool

	opening sync.Mutex // guards opts.Session
}

// Listen takes a port on loopback. Nothing is answered before [Server.Serve].
func Listen(set *goldset.Set, opts Options) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", opts.Port))
	if err != nil {
		return nil, err
	}
	s := &Server{set: set, opts: opts, listener: listener, routes: http.NewServeMux()}
	s.token, s.ticket = rand.Text(), rand.Text()
	s.routes.HandleFunc("GET /", serveAsset)
	s.handle("GET /api/terms", getTerms)
	s.cardRoutes()
	s.setRoutes()
	s.deckRoutes()
	return s, nil
}

// URL returns the page's address. Whoever has it can sign as the user.
func (s *Server) URL() string { return s.origin() + s.home() }

// LaunchURL returns an address that leads to the page once. It is for a
// browser's command line, which other users of the machine can read.
func (s *Server) LaunchURL() string { return s.origin() + "/" + s.ticket }

func (s *Server) origin() string { return "http://" + s.listener.Addr().String() }

func (s *Server) home() string {
	if s.opts.View == "" {
		return "/" + s.token + "/"
	}
	return "/" + s.token + "/#" + s.opts.View
}

// Serve answers until ctx ends, and then lets a commit that is under way finish.
func (s *Server) Serve(ctx context.Context) error {
	const grace = 3 * time.Second
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(closing); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// The system's own table of types is not used, since on Windows it may call a script plain text.
var assetTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	data, err := assets.ReadFile("assets" + name)
	if err != nil {
		fail(w, errNoRoute)
		return
	}
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	_, _ = w.Write(data) // fails only if the browser has gone
}
