package main

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/hint"
	"goldset/review"
	"goldset/review/web"
)

type webOptions struct {
	web.Options
	wanted    bool
	noBrowser bool
}

func webFlags(cmd *cobra.Command, opts *webOptions) {
	cmd.Flags().BoolVar(&opts.wanted, "web", false, "review in the browser")
	cmd.Flags().IntVar(&opts.Port, "port", 0, "with --web, the port `N` on 127.0.0.1 (default: any free one)")
	cmd.Flags().BoolVar(&opts.noBrowser, "no-browser", false, "with --web, only print the page's address")
}

// serveWeb prints the page's address, and serves it until an interrupt.
func (a *app) serveWeb(set *goldset.Set, opts webOptions) error {
	opts.Signer = func() review.Signer { return signerOf(set) }
	opts.Committed = func(result review.Result) {
		a.printReviewed(result)
		_ = a.finish() // a failure shows again at the end
	}
	server, err := web.Listen(set, opts.Options)
	if err != nil {
		return hint.With(err, "choose another --port, or leave it out")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a.printf("%s", server.URL())
	a.note("The page is at that address. Keep it to yourself, since it signs with your key. Ctrl+C stops it.")
	if a.interactive() && !opts.noBrowser {
		openBrowser(server.LaunchURL())
	}
	return server.Serve(ctx)
}

// openBrowser says nothing if it fails, since the address is on screen.
func openBrowser(url string) {
	cmd := exec.Command("xdg-open", url)
	switch {
	case runtime.GOOS == "darwin":
		cmd = exec.Command("open", url)
	case runtime.GOOS == "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return // a text browser would take over the terminal
	}
	go func() { _ = cmd.Run() }()
}
