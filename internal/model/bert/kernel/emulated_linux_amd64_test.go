package kernel

import (
	"os"
	"os/exec"
	"testing"
)

// TestNEON runs this package's tests for arm64 under an emulator.
func TestNEON(t *testing.T) {
	if _, err := exec.LookPath("qemu-aarch64"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=asmdecl", "-exec=qemu-aarch64", ".")
	cmd.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0", "GOLDSET_TEST_KERNEL=neon-dotprod")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
