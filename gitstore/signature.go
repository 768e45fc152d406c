package gitstore

import (
	"os"
	"regexp"
	"strings"
	"sync"
)

// signingSettings returns the options that have git sign with keyFile, or none if the user has set up signing.
func (r *Repo) signingSettings(keyFile string) []string {
	const keys = `^(user\.signingkey|gpg\.format|gpg\.ssh\.defaultkeycommand|commit\.gpgsign)$`
	out, _ := r.git("config", "--type=bool-or-str", "--get-regexp", keys)
	settings := map[string]string{}
	for line := range strings.Lines(out) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		settings[key] = value
	}
	hasKey := settings["user.signingkey"] != "" || settings["gpg.ssh.defaultkeycommand"] != ""
	usesOpenPGP := settings["commit.gpgsign"] == "true" && settings["gpg.format"] != "ssh"
	if hasKey || usesOpenPGP {
		return nil
	}
	return []string{"-c", "gpg.format=ssh", "-c", "user.signingkey=" + keyFile}
}

// What git prints of a good signature. Each captures the key's fingerprint.
const (
	goodSSH     = `Good "git" signature .* key (SHA256:\S+)`
	goodOpenPGP = `\[GNUPG:\] VALIDSIG (\w+)`
)

var goodSignature = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(goodSSH + "|" + goodOpenPGP) })

// AskSignature has git check a signature that cannot be checked in process: an
// OpenPGP one, or one on a SHA-256 object. It returns the fingerprint of the
// key if the signature is good; if it is neither good nor bad, the key is unknown.
func (r *Repo) AskSignature(object Signed) (key string, bad bool) {
	verb := "verify-commit"
	if object.isTag {
		verb = "verify-tag"
	}
	// git checks an SSH signature only if it has a list of signers, even an empty one.
	out, _ := r.command("-c", "gpg.ssh.allowedSignersFile="+os.DevNull, verb, "--raw", object.ID).CombinedOutput()
	if m := goodSignature().FindStringSubmatch(string(out)); m != nil {
		return m[1] + m[2], false
	}
	return "", strings.Contains(string(out), "BADSIG") || strings.Contains(string(out), "incorrect signature")
}
