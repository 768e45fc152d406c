package rows

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goldset/internal/base/hint"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns how messages name a file.
func Name(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// Stat describes files that can be read twice. It returns nil if one cannot, as a pipe cannot.
func Stat(paths ...string) (infos []fs.FileInfo, totalSize int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == Stdin || err != nil || !info.Mode().IsRegular() {
			return nil, 0
		}
		infos = append(infos, info)
		totalSize += info.Size()
	}
	return infos, totalSize
}

// Files lists the logs that paths name: each file, and under each folder those with a log's extension, by name.
func Files(paths []string) (found []string, err error) {
	for _, path := range paths {
		logs, err := logsAt(path)
		if err != nil {
			return nil, err
		}
		found = append(found, logs...)
	}
	return found, nil
}

func logsAt(path string) (found []string, err error) {
	if path == Stdin {
		return []string{path}, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// Spark's and Hadoop's markers start with "_", and Excel's "~$" marks a workbook that is open.
		switch hidden := name != "." && strings.ContainsAny(entry.Name()[:1], "._~"); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && formatOf(name) != "":
			found = append(found, filepath.Join(path, name))
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if found == nil {
		return nil, hint.With(fmt.Errorf("%s holds no log", path),
			"in a folder, a log ends in .jsonl, .ndjson, .json, .csv, .tsv, .xlsx or .parquet; "+
				"name any other file itself")
	}
	return found, nil
}

// formatOf returns the format that a file's name promises, if any.
func formatOf(name string) string {
	extensions := strings.Split(strings.ToLower(filepath.Base(name)), ".")[1:]
	for _, extension := range slices.Backward(extensions) {
		switch extension {
		case "jsonl", "ndjson", "json":
			return "json"
		case "csv", "tsv", "xlsx", "parquet":
			return extension
		case "gz", "gzip", "zst", "zstd":
		default:
			if strings.Trim(extension, "0123456789-") != "" { // app.jsonl.1 is a rotated log
				return ""
			}
		}
	}
	return ""
}
