package hub

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"goldset/internal/base/files"
	"goldset/internal/model/hub/hubtest"
)

const name = "acme/tiny"

func model(version string) map[string][]byte {
	return map[string][]byte{
		configFile: []byte("{}"), "vocab.txt": []byte("a\n"), "1_Pooling/config.json": []byte("[]"),
		"README.md": []byte("not needed"), weightsFile: []byte(strings.Repeat(version, 1000)),
	}
}

// A fixture is a hub with one model, its storage on another port, and an empty cache.
type fixture struct {
	*testing.T
	hubtest.Hub
	commit string

	mu        sync.Mutex
	downloads []string // the Range and Authorization of each request for the weights
	// fault may answer a request in the hub's place.
	fault func(w http.ResponseWriter, r *http.Request, download int) bool
}

func setUp(t *testing.T) *fixture {
	f := &fixture{T: t}
	f.commit = f.Publish(name, model("1"))
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		download := 0
		if strings.HasPrefix(r.URL.Path, "/storage/") {
			f.downloads = append(f.downloads, r.Header.Get("Range")+r.Header.Get("Authorization"))
			download = len(f.downloads)
		}
		fault := f.fault
		f.mu.Unlock()
		if fault == nil || !fault(w, r, download) {
			f.ServeHTTP(w, r)
		}
	})
	hub, storage := httptest.NewServer(handler), httptest.NewServer(handler)
	t.Cleanup(hub.Close)
	t.Cleanup(storage.Close)
	f.Storage, firstWait = storage.URL, time.Millisecond
	for _, entry := range os.Environ() {
		if key, _, _ := strings.Cut(entry, "="); strings.HasPrefix(key, "HF_") || strings.HasPrefix(key, "HUGGING") ||
			key == "TRANSFORMERS_OFFLINE" {
			t.Setenv(key, "")
		}
	}
	t.Setenv("HF_ENDPOINT", hub.URL+"/")
	t.Setenv("HF_HOME", t.TempDir())
	return f
}

// pull returns a pin whose files are those of the given version.
func (f *fixture) pull(want Pin, version string) (Pin, string) {
	f.Helper()
	pin, dir, err := Pull(f.Context(), want, PullOptions{})
	if err != nil {
		f.Fatal(err)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, weightsFile)); !slices.Equal(got, model(version)[weightsFile]) ||
		pin.Verify(dir) != nil {
		f.Fatalf("the weights are %.20q…, not version %s", got, version)
	}
	return pin, dir
}

func (f *fixture) refuses(want Pin, message string) {
	f.Helper()
	if _, _, err := Pull(f.Context(), want, PullOptions{}); err == nil || !strings.Contains(err.Error(), message) {
		f.Errorf("pulling %+v: got %v, want %q", want, err, message)
	}
}

func (f *fixture) downloaded(want ...string) {
	f.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Equal(f.downloads, want) {
		f.Errorf("requests for the weights: %q, want %q", f.downloads, want)
	}
}

func (f *fixture) write(path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		f.Fatal(err)
	}
}

func inCache(path string) string {
	return filepath.Join(os.Getenv("HF_HOME"), "hub", "models--acme--tiny", path)
}

func TestPullFillsTheUsualCache(t *testing.T) {
	f := setUp(t)
	if _, err := Cached(name); !errors.Is(err, ErrMissing) {
		t.Fatalf("before the pull: %v", err)
	}
	var progress string
	pin, dir, err := Pull(t.Context(), Pin{Name: name}, PullOptions{Progress: func(file string, done, total int64) {
		progress = fmt.Sprint(file, " ", done, total)
	}})
	var list []byte
	for _, file := range []string{configFile, "1_Pooling/config.json", "vocab.txt", weightsFile} {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(model("1")[file]), file)
	}
	if want := (Pin{Name: name, Revision: f.commit, SHA256: fmt.Sprintf("%x", sha256.Sum256(list))}); err != nil ||
		pin != want {
		t.Fatalf("got %+v, %v; want %+v", pin, err, want)
	}
	ref, _ := os.ReadFile(inCache("refs/main"))
	cached, _ := Cached(name)
	if dir != inCache("snapshots/"+f.commit) || cached != dir || string(ref) != f.commit ||
		progress != "model.safetensors 1000 1000" {
		t.Errorf("folder %s, cached %s, ref %s, progress %s", dir, cached, ref, progress)
	}
	f.pull(Pin{Name: name}, "1")
	f.downloaded("")
}

func TestAPinOutlivesItsBranch(t *testing.T) {
	f := setUp(t)
	pin, _ := f.pull(Pin{Name: name}, "1")
	f.Publish(name, model("2"))
	f.pull(Pin{Name: name}, "2")
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	if _, err := pin.Dir(""); !errors.Is(err, ErrMissing) {
		t.Errorf("in a new cache: %v", err)
	}
	f.pull(pin, "1")
	pin.SHA256 = strings.Repeat("0", 64)
	f.refuses(pin, "checksum mismatch")
}

func TestDamageIsFoundAndRepaired(t *testing.T) {
	f := setUp(t)
	pin, dir := f.pull(Pin{Name: name}, "1")
	for file, damage := range map[string]string{weightsFile: strings.Repeat("x", 1000), "vocab.txt": "b\n"} {
		f.write(filepath.Join(dir, file), damage)
		if err := pin.Verify(dir); !errors.Is(err, ErrChecksum) {
			t.Errorf("%s: %v", file, err)
		}
		f.pull(pin, "1")
	}
}

func TestABrokenDownloadResumes(t *testing.T) {
	for _, stall := range []bool{false, true} {
		f := setUp(t)
		if stall {
			t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.5")
		}
		f.fault = func(w http.ResponseWriter, r *http.Request, download int) bool {
			if download == 1 {
				w.Header().Set("Content-Length", "1000")
				fmt.Fprint(w, strings.Repeat("1", 300))
				w.(http.Flusher).Flush()
				if stall {
					<-r.Context().Done()
				}
			}
			return download == 1
		}
		f.pull(Pin{Name: name}, "1")
		f.downloaded("", "bytes=300-")
	}
}

func TestWhatAnEarlierRunLeft(t *testing.T) {
	for _, c := range []struct {
		left        string
		ignoreRange bool
		want        []string
	}{
		{strings.Repeat("1", 400), false, []string{"bytes=400-"}},
		{strings.Repeat("1", 400), true, []string{"bytes=400-"}},
		{strings.Repeat("1", 1000), false, nil},
		{strings.Repeat("1", 1001), false, []string{""}},
		{"damaged", false, []string{"bytes=7-", ""}},
	} {
		f := setUp(t)
		f.write(inCache(fmt.Sprintf("blobs/%x.incomplete", sha256.Sum256(model("1")[weightsFile]))), c.left)
		f.fault = func(_ http.ResponseWriter, r *http.Request, _ int) bool {
			if c.ignoreRange {
				r.Header.Del("Range")
			}
			return false
		}
		f.pull(Pin{Name: name}, "1")
		f.downloaded(c.want...)
	}
}

func TestWrongBytesNeverEnterTheCache(t *testing.T) {
	f := setUp(t)
	f.fault = func(w http.ResponseWriter, _ *http.Request, download int) bool {
		if download > 0 {
			fmt.Fprint(w, strings.Repeat("x", 1000))
		}
		return download > 0
	}
	f.refuses(Pin{Name: name}, "model.safetensors: checksum mismatch")
	if _, err := (Pin{Name: name, Revision: f.commit}).Dir(""); !errors.Is(err, ErrMissing) {
		t.Errorf("afterwards: %v", err)
	}
}

func TestPullsAtOnceShareADownload(t *testing.T) {
	f := setUp(t)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if _, _, err := Pull(t.Context(), Pin{Name: name}, PullOptions{}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	f.downloaded("")
}

func TestTheTokenGoesToTheHubAlone(t *testing.T) {
	f := setUp(t)
	f.fault = func(w http.ResponseWriter, r *http.Request, download int) bool {
		refused := download == 0 && r.Header.Get("Authorization") != "Bearer example"
		if refused {
			w.WriteHeader(http.StatusUnauthorized)
		}
		return refused
	}
	f.refuses(Pin{Name: name}, "401 Unauthorized")
	f.write(filepath.Join(os.Getenv("HF_HOME"), "token"), "example\n")
	f.pull(Pin{Name: name}, "1")
	f.downloaded("")
}

func TestWithoutTheHub(t *testing.T) {
	f := setUp(t)
	t.Setenv("HF_HUB_OFFLINE", "1")
	f.refuses(Pin{Name: name}, "downloads are switched off")
	t.Setenv("HF_HUB_OFFLINE", "0")
	f.pull(Pin{Name: name}, "1")
	f.Publish(name, model("2"))
	t.Setenv("HF_HUB_OFFLINE", "true")
	f.pull(Pin{Name: name}, "1")

	t.Setenv("HF_HUB_OFFLINE", "")
	f.mu.Lock()
	f.fault = func(w http.ResponseWriter, _ *http.Request, _ int) bool {
		w.WriteHeader(http.StatusBadGateway)
		return true
	}
	f.mu.Unlock()
	f.pull(Pin{Name: name}, "1")
	f.refuses(Pin{Name: "acme/other"}, "cannot reach the hub")
	f.write(inCache("snapshots/"+f.commit+"/"+weightsFile), "damaged")
	f.refuses(Pin{Name: name}, "checksum mismatch")
}

func TestRefusals(t *testing.T) {
	f := setUp(t)
	f.Publish("acme/pickled", map[string][]byte{configFile: []byte("{}"), "pytorch_model.bin": nil})
	f.refuses(Pin{Name: "acme/pickled"}, "it has no model.safetensors")
	f.refuses(Pin{Name: "acme/typo"}, "the hub does not have it")
	f.refuses(Pin{Name: "../tiny"}, "not a model's name")
	f.refuses(Pin{Name: name, Revision: "../../x"}, "not a branch")
	f.refuses(Pin{Name: name, Path: "tiny"}, "not both")
	f.refuses(Pin{Path: t.TempDir()}, "it has no model.safetensors")
	f.refuses(Pin{Path: filepath.Join(t.TempDir(), "typo")}, "not on this machine")

	unwanted := errors.New("unwanted")
	if _, _, err := Pull(t.Context(), Pin{Name: name},
		PullOptions{Vet: func(string) error { return unwanted }}); !errors.Is(err, unwanted) {
		t.Errorf("vetted: %v", err)
	}
	f.downloaded()
}

func TestAFolderHasTheHubsChecksum(t *testing.T) {
	f, base := setUp(t), t.TempDir()
	for file, data := range model("1") {
		if err := files.Write(filepath.Join(base, "models/tiny", file), data); err != nil {
			t.Fatal(err)
		}
	}
	fromHub, _ := f.pull(Pin{Name: name}, "1")
	pin, _, err := Pull(t.Context(), Pin{Path: "models/tiny"}, PullOptions{Base: base})
	if want := (Pin{Path: "models/tiny", SHA256: fromHub.SHA256}); err != nil || pin != want {
		t.Errorf("got %+v, %v; want %+v", pin, err, want)
	}
}

func TestHomeMayHoldVariables(t *testing.T) {
	t.Setenv("SCRATCH", "/scratch")
	for written, want := range map[string]string{
		"$SCRATCH/hf": "/scratch/hf", "${SCRATCH}2/hf": "/scratch2/hf", "/a/$NOT_SET_HERE/hf": "/a/$NOT_SET_HERE/hf",
	} {
		t.Setenv("HF_HOME", written)
		if got, err := home(); got != want || err != nil {
			t.Errorf("%s is %s, %v; want %s", written, got, err, want)
		}
	}
}
