//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/testkit/testrepo"
)

func TestLabelWebPrintsItsAddressAndServesUntilInterrupted(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "", goldset.Options{Key: repo.Key, Env: repo.Env})
	must(t, err)
	_, err = set.Add(casefile.Case{Input: "where is my parcel?"})
	must(t, err)

	cmd := exec.CommandContext(t.Context(), "goldset", "label", "--web")
	cmd.Dir, cmd.Env = repo.Dir, append(os.Environ(), repo.Env...)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	address, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	response, err := http.Get(strings.TrimSpace(address) + "api/cards")
	must(t, err)
	defer response.Body.Close()
	if cards, _ := io.ReadAll(response.Body); !strings.Contains(string(cards), "where is my parcel?") {
		t.Errorf("the cards are %s", cards)
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	must(t, cmd.Wait())
}
