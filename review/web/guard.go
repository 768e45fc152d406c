package web

import (
	"crypto/subtle"
	"errors"
	"io"
	"net"
	"net/http"
	"path"
	"strings"

	"goldset/internal/base/hint"
)

// contentPolicy lets the page load its own files and nothing else, and keeps any string from becoming markup.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

var errForbidden = hint.With(errors.New("this request is not from the review page"),
	"open the address that goldset printed in your terminal")

// stalePage is what a browser shows for the address of an earlier run. It does not give the new one away.
const stalePage = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>goldset</title>
<h1>This address is from an earlier run</h1>
<p>goldset makes a new address each time it starts. Open the one that it printed in your terminal.</p>
<p>Your saved work is there.</p></html>`

// ServeHTTP lets through only what comes from the page, or from a program that
// has its address. The secret is in the path and not in a cookie, which a
// browser would send to every other port of this machine too.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentPolicy)
	h.Set("Cache-Control", "no-store")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "DENY")

	secret, rest, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !s.ownHost(r.Host) || !sameOrigin(r):
		fail(w, errForbidden)
	case equal(secret, s.token) && inside:
		inner := r.Clone(r.Context())
		inner.URL.Path, inner.URL.RawPath = path.Clean("/"+rest), ""
		if escaped := strings.TrimPrefix(r.URL.RawPath, "/"+s.token); escaped != r.URL.RawPath {
			inner.URL.RawPath = escaped
		}
		s.routes.ServeHTTP(w, inner)
	case equal(secret, s.token), equal(secret, s.ticket) && s.ticketUsed.CompareAndSwap(false, true):
		http.Redirect(w, r, s.home(), http.StatusSeeOther)
	case strings.Contains(r.Header.Get("Accept"), "text/html"):
		h.Set("Content-Type", assetTypes[".html"])
		w.WriteHeader(http.StatusForbidden)
		_, _ = io.WriteString(w, stalePage) // fails only if the browser has gone
	default:
		fail(w, errForbidden)
	}
}

func equal(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// ownHost refuses a name that some other site has pointed at this machine.
func (s *Server) ownHost(host string) bool {
	address := s.listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	return host == address || host == "localhost:"+port
}

// sameOrigin refuses what a browser sends for another site, apart from following a link to the page.
func sameOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return false
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return true
	}
	return r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
}
