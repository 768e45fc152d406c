package signing_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goldset/gitstore"
	"goldset/internal/base/display"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/trust/signing"
)

func anyKey(string) bool { return true }

// finder returns a finder for Alice's repository, on a machine where she has no default key.
func finder(t *testing.T) (signing.Finder, *testrepo.Repo) {
	t.Helper()
	dir := testrepo.New(t)
	t.Setenv("GOLDSET_KEY", "")
	t.Setenv("HOME", dir.Home)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(dir.Home, ".config"))
	repo, err := gitstore.Init(dir.Dir, dir.Env...)
	if err != nil {
		t.Fatal(err)
	}
	return signing.Finder{Repo: repo, Env: dir.Env}, dir
}

func signed(t *testing.T, f signing.Finder) *signing.Document {
	t.Helper()
	key, err := f.Find(anyKey)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := key.SignDocument("receipt", []signing.Field{{Key: "reason", Value: "a test"}})
	if err != nil || doc.Signer != key.Fingerprint() {
		t.Fatalf("signed as %v: %v", doc, err)
	}
	return doc
}

func TestADocumentReadsAsSavedAndFailsWhenAltered(t *testing.T) {
	f, dir := finder(t)
	f.File = dir.Key
	doc := signed(t, f)
	text := string(doc.Data)
	for altered, want := range map[string]string{
		"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"):  "",
		strings.Replace(text, "a test", "a jest", 1):       "does not match the content",
		strings.Replace(text, "receipt 1", "policy 1", 1):  "not a goldset receipt",
		strings.Replace(text, "receipt 1", "receipt 2", 1): "needs a newer goldset",
		text + "reason: more\n":                            "text follows it",
		"<<<<<<< HEAD\n" + text:                            "merge conflict",
		strings.Split(text, "-----")[0]:                    "no signature",
	} {
		read, err := signing.ParseDocument("receipt", "r", []byte(altered))
		if want == "" && (err != nil || read.Hash != doc.Hash) || want != "" && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v for:\n%s", want, err, altered)
		}
	}
}

func TestAValueCannotAddALine(t *testing.T) {
	_, dir := finder(t)
	key, err := signing.Load(dir.Key)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := key.SignDocument("receipt", []signing.Field{{Key: "reason", Value: "x\nconfirm: y"}}); err == nil {
		t.Error("a value with a line end was signed")
	}
}

func TestSigningGoesThroughGitsProgram(t *testing.T) {
	testrepo.Program(t, "sh")
	for _, setting := range []string{"user.signingkey", "gpg.ssh.defaultKeyCommand"} {
		f, dir := finder(t)
		// Like a password manager, it alone knows the private key, and it takes only the call that git makes.
		dir.Write("signer", "#!/bin/sh\nfor last; do :; done\n[ \"$1 $2 $3 $5\" = '-Y sign -n -f' ] &&\n"+
			"exec ssh-keygen -Y sign -n \"$4\" -f "+display.Shell(dir.Key)+" \"$last\"\n")
		if err := os.Chmod(filepath.Join(dir.Dir, "signer"), 0o700); err != nil {
			t.Fatal(err)
		}
		public, err := os.ReadFile(dir.Key + ".pub")
		if err != nil {
			t.Fatal(err)
		}
		value := "key::" + strings.TrimSpace(string(public))
		if setting != "user.signingkey" {
			value = "sh -c 'echo " + value + "; echo key::another'"
		}
		dir.Git("config", "gpg.format", "ssh")
		dir.Git("config", "gpg.ssh.program", filepath.Join(dir.Dir, "signer"))
		dir.Git("config", setting, value)
		dir.Git("commit", "-qS", "--allow-empty", "-m", "git signs this way")
		signed(t, f)
	}
}

func TestALockedAgentIsAnErrorAndMakesNoNewKey(t *testing.T) {
	f, dir := finder(t)
	dir.Git("config", "gpg.format", "ssh")
	dir.Git("config", "gpg.ssh.defaultKeyCommand", "git no-such-command")
	if _, made, err := f.FindOrMake(anyKey); made || !strings.Contains(fmt.Sprint(err), "defaultKeyCommand") {
		t.Errorf("made %v, error %v", made, err)
	}
}
