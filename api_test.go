package goldset_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// TestThePublicAPINamesNoInternalType holds each public package to what a program in another module can use.
func TestThePublicAPINamesNoInternalType(t *testing.T) {
	for _, dir := range []string{
		".", "casefile", "gitstore", "report", "review", "review/deck", "review/tui", "review/web", "scenarios",
	} {
		positions := token.NewFileSet()
		names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(positions, name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, use := range internalUses(file) {
				t.Errorf("%s: %s.%s is internal", positions.Position(use.Pos()), use.X, use.Sel)
			}
		}
	}
}

// internalUses returns where a file's exported types and signatures name an internal package.
func internalUses(file *ast.File) (uses []*ast.SelectorExpr) {
	internal := map[string]bool{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		internal[path.Base(imported)] = strings.Contains(imported, "/internal/")
	}
	collect := func(node ast.Node) bool {
		if use, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := use.X.(*ast.Ident); ok && internal[pkg.Name] {
				uses = append(uses, use)
			}
		}
		return true
	}
	ast.FileExports(file)
	ast.Inspect(file, func(node ast.Node) bool {
		switch declaration := node.(type) {
		case *ast.FuncDecl:
			receiver := "Function"
			if declaration.Recv != nil {
				receiver = strings.TrimLeft(types.ExprString(declaration.Recv.List[0].Type), "*")
			}
			if ast.IsExported(receiver) {
				ast.Inspect(declaration.Type, collect)
			}
			return false
		case *ast.TypeSpec:
			ast.Inspect(declaration.Type, collect)
		}
		return true
	})
	return uses
}
