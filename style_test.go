package goldset_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// TestNoHeaderHidesAMutation lets an if or a switch declare variables, and do nothing else, before its condition.
// No linter has this rule.
func TestNoHeaderHidesAMutation(t *testing.T) {
	positions := token.NewFileSet()
	inspect := func(node ast.Node) bool {
		var header ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			header = statement.Init
		case *ast.SwitchStmt:
			header = statement.Init
		}
		if declaration, ok := header.(*ast.AssignStmt); header != nil && (!ok || declaration.Tok != token.DEFINE) {
			t.Errorf("%s: give this statement a line of its own", positions.Position(header.Pos()))
		}
		return true
	}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, inspect)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
