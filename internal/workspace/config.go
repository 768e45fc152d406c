package workspace

import (
	"fmt"
	"os"
	"reflect"

	"goldset/internal/base/files"
	"goldset/internal/base/yamlfile"
)

// Format is the version of the set's file formats that this code reads and writes.
const Format = 1

// Config is config.yaml.
type Config struct {
	Format  int           `yaml:"format"`
	Name    string        `yaml:"name"`
	Holdout HoldoutConfig `yaml:"holdout"`
	// These belong to other packages, which read them with [Section].
	Redact   yamlfile.Node `yaml:"redact"`
	Models   yamlfile.Node `yaml:"models"`
	StandIns yamlfile.Node `yaml:"stand_ins"`

	data []byte
}

// HoldoutConfig sizes the split, and says when the holdout is spent.
type HoldoutConfig struct {
	Percent        int `yaml:"percent"`
	DevPercent     int `yaml:"dev_percent"`
	MaxInspections int `yaml:"max_inspections"` // one more, and the holdout is compromised
}

var defaults = Config{Holdout: HoldoutConfig{Percent: 20, DevPercent: 30, MaxInspections: 3}}

// NewConfig returns the config.yaml of a new set.
func NewConfig(name string) []byte {
	return fmt.Appendf(nil, `format: %d
name: %s

redact:
  # Your own identifiers, such as: {name: customer_id, regex: 'CUS-\d{6}'}
  patterns: []
  # Values that are not personal and must stay, such as your support address.
  allow: []

stand_ins:
  # Exports and runs send realistic, reserved values in place of placeholders such as [EMAIL_1].
  enabled: true
  # Your own, by kind, such as: {email: [qa@example.com], user: [test_user_1]}
  values: {}

holdout:
  percent: %d
  dev_percent: %d # the rest is regression
  max_inspections: %d # one more, and the holdout counts as compromised
`, Format, yamlfile.Scalar(name, 0),
		defaults.Holdout.Percent, defaults.Holdout.DevPercent, defaults.Holdout.MaxInspections)
}

// ParseConfig reads config.yaml.
func ParseConfig(path string, data []byte) (Config, error) {
	config := defaults
	config.data = data
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return config, err
	}
	err = yamlfile.Decode(path, data, &config)
	fault := func(key, format string, args ...any) error {
		return &yamlfile.Error{Path: path, Line: doc.Line(key), Cause: fmt.Sprintf(format, args...)}
	}
	switch h := config.Holdout; {
	case config.Format > Format: // before any other fault: a newer format has keys unknown here
		return config, fault("format", "the set has format %d; it needs a newer goldset", config.Format)
	case err != nil:
		return config, err
	case config.Format != Format:
		return config, fault("format", "want \"format: %d\"", Format)
	case h.Percent < 0 || h.DevPercent < 0 || h.Percent+h.DevPercent > 100 || h.MaxInspections < 0:
		return config, fault("holdout", "the holdout's numbers cannot be negative, and its percentages add up to at most 100")
	}
	return config, nil
}

// Section reads one top-level key of config.yaml, for the package that knows what it means.
func Section[T any](w *Workspace, key string) (T, error) {
	file := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Section", Type: reflect.TypeFor[T](), Tag: reflect.StructTag(`yaml:"` + key + `"`)},
		{Name: "Others", Type: reflect.TypeFor[map[string]yamlfile.Node](), Tag: `yaml:",inline"`},
	}))
	err := yamlfile.Decode(w.Path(ConfigFile), w.Config.data, file.Interface())
	return file.Elem().Field(0).Interface().(T), err
}

// SetConfig gives a top-level key of config.yaml a new value, as
// [yamlfile.Set] takes it, and keeps the file's comments. It does not commit.
func (w *Workspace) SetConfig(key, value string) error {
	data, err := os.ReadFile(w.File(ConfigFile))
	if err != nil {
		return err
	}
	data, err = yamlfile.Set(w.Path(ConfigFile), data, key, value)
	if err != nil {
		return err
	}
	config, err := ParseConfig(w.Path(ConfigFile), data)
	if err != nil {
		return err
	}
	w.Config = config
	return files.Write(w.File(ConfigFile), data)
}
