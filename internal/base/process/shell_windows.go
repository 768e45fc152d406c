package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shellCommand hands line to cmd.exe as it was typed. Cancelling ends its children too.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`}
	cmd.Cancel = func() error {
		if !errors.Is(cmd.Process.Signal(syscall.Signal(0)), syscall.EWINDOWS) { // as a live process gives
			return os.ErrProcessDone // its id may be another's by now
		}
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd
}
