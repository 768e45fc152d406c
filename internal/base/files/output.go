package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Output is [WriteWith] for a path that the user named. It writes through a
// link, and into a pipe or a device such as /dev/null, where a rename would replace them.
func Output(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(f), f.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return WriteWith(path, write)
}
