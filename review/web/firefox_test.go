package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"goldset"
	"goldset/internal/testkit/testrepo"
	"goldset/review/internal/reviewtest"
)

// firefox is a headless Firefox, driven by its own protocol, Marionette: JSON with a length before it.
type firefox struct {
	*reviewtest.Fixture
	conn    net.Conn
	replies *bufio.Reader
}

// firefoxSettings take any free port, and keep the browser from calling any host by name.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

func startFirefox(f *reviewtest.Fixture) firefox {
	program, profile := testrepo.Program(f.T, "firefox-esr"), filepath.Join(f.Home, "firefox")
	f.Check(os.Mkdir(profile, 0o700))
	f.Check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+f.Home)
	f.Check(cmd.Start())
	f.T.Cleanup(func() {
		_ = cmd.Process.Kill() // it has quit already, unless the test has failed
		_ = cmd.Wait()
	})
	b := firefox{Fixture: f}
	b.wait("Firefox listens", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if len(port) > 0 {
			b.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return b.conn != nil
	})
	b.replies = bufio.NewReader(b.conn)
	b.read() // its greeting
	b.send("WebDriver:NewSession", object{})
	return b
}

func (b firefox) wait(what string, done func() bool) {
	b.T.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.T.Fatalf("never true: %s", what)
		}
	}
}

func (b firefox) read() gjson.Result {
	var size int
	_, err := fmt.Fscanf(b.replies, "%d:", &size)
	b.Check(err)
	message := make([]byte, size)
	_, err = io.ReadFull(b.replies, message)
	b.Check(err)
	return gjson.ParseBytes(message)
}

func (b firefox) send(command string, parameters object) gjson.Result {
	b.T.Helper()
	message, err := json.Marshal([]any{0, 1, command, parameters})
	b.Check(err)
	_, err = fmt.Fprintf(b.conn, "%d:%s", len(message), message)
	b.Check(err)
	reply := b.read()
	if failure := reply.Get("2"); failure.IsObject() {
		b.T.Fatalf("%s: %s", command, failure)
	}
	return reply.Get("3.value")
}

func (b firefox) sees(text string) {
	b.T.Helper()
	const script = `return document.querySelector("[aria-busy=true]") ? "" : document.body.innerText`
	b.wait(text+" is on the page", func() bool {
		return strings.Contains(b.send("WebDriver:ExecuteScript", object{"script": script, "args": []any{}}).Str, text)
	})
}

// WebDriver's names for keys.
const (
	enterKey   = "\ue006"
	controlKey = "\ue009"
)

// types presses keys with no pause, and then pauses. Control is held to the end.
func (b firefox) types(keys string) {
	var actions []object
	for key := range strings.SplitSeq(keys, "") {
		actions = append(actions, object{"type": "keyDown", "value": key})
		if key != controlKey {
			actions = append(actions, object{"type": "keyUp", "value": key})
		}
	}
	b.send("WebDriver:PerformActions", object{"actions": []object{{"type": "key", "id": "keys", "actions": actions}}})
	b.send("WebDriver:ReleaseActions", object{})
	time.Sleep(pause)
}

func TestTheMainFlowInFirefox(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	s := serve(reviewtest.New(t, cases[1], cases[2]))
	b := startFirefox(s.Fixture)
	b.send("WebDriver:SetWindowRect", object{"width": 1280, "height": 900})
	b.send("WebDriver:Navigate", object{"url": s.LaunchURL()})
	b.sees("37 requests")
	b.types("g")
	b.types("mcancellation date" + enterKey + enterKey)
	b.sees("Passes the contract")
	b.types(enterKey)
	b.sees("tracking link")
	b.types("r")
	b.sees("1 case to reject")
	b.types("y")
	b.types(controlKey + enterKey)
	b.sees("1 case confirmed in commit")
	b.send("Marionette:Quit", object{})
	if golden := s.Golden()[cases[1].ID]; golden == nil || len(golden.Examples) != 1 {
		t.Errorf("golden: %+v", golden)
	}
}

func TestAKeyWithAPassphraseSignsAndAWrongOneLosesNothing(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t, reviewtest.Imported(1)...)
	keygen := testrepo.Program(t, "ssh-keygen")
	f.Check(exec.Command(keygen, "-p", "-a", "1", "-P", "", "-N", "open sesame", "-f", f.Key).Run())
	askpass := filepath.Join(f.Home, "askpass") // stands for the person at the terminal
	answer := func(words string) { f.Check(os.WriteFile(askpass, []byte("#!/bin/sh\necho "+words), 0o700)) }
	env := append([]string{"SSH_ASKPASS=" + askpass, "SSH_ASKPASS_REQUIRE=force"}, f.Env...)
	set, err := goldset.Open(f.Dir, goldset.Options{Key: f.Key, Env: env})
	f.Check(err)
	p := browse(t, serve(&reviewtest.Fixture{Repo: f.Repo, Set: set}).URL())
	p.sees(".card", "Input")
	p.key("\r")
	answer("wrong")
	p.sign()
	p.sees(".summary", "Your decisions are kept")
	p.sees(".toasts", "passphrase")
	answer("open sesame")
	p.click("Sign and save")
	p.sees(".summary", "1 case confirmed in commit")
	p.until(`!document.querySelector(".toasts").innerText`)
}
