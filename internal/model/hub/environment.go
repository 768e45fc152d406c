package hub

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

func endpoint() (string, error) {
	address := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return "", errors.New("HF_ENDPOINT is not an http or https address")
	}
	return address, nil
}

// home is where Hugging Face's tools keep their files.
func home() (string, error) {
	usual := filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache"), "huggingface")
	return expand(cmp.Or(os.Getenv("HF_HOME"), usual))
}

// expand fills in ~ and variables as Hugging Face's own client does: one that is not set stays as it is.
func expand(path string) (string, error) {
	path = os.Expand(path, func(name string) string { return cmp.Or(os.Getenv(name), "$"+name) })
	rest, inHome := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/")
	if !inHome {
		return path, nil
	}
	dir, err := os.UserHomeDir()
	return filepath.Join(dir, rest), hint.With(err, "set HF_HOME to the folder that should hold models")
}

func token() string {
	if enabled("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return ""
	}
	dir, _ := home()
	path, _ := expand(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(dir, "token")))
	saved, _ := files.ReadText(path) // public models need none
	return strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), os.Getenv("HUGGING_FACE_HUB_TOKEN"), string(saved)))
}

func enabled(variable string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv(variable)))
}

func seconds(variable string) time.Duration {
	if n, err := strconv.ParseFloat(os.Getenv(variable), 64); err == nil && n > 0 {
		return time.Duration(min(n, 1e9) * float64(time.Second))
	}
	return 10 * time.Second
}
