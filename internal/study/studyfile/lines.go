package studyfile

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lines gives the line of each key, as in "settings.alpha" or "source.1.path".
type lines map[string]int

// findLines takes text that has been parsed once without an error.
func findLines(text []byte) lines {
	found := lines{}
	var parser unstable.Parser
	parser.Reset(text)
	lineOf := func(node *unstable.Node) int { return parser.Shape(node.Raw).Start.Line }
	table := ""
	entries := map[string]int{}
	for parser.NextExpression() {
		node := parser.Expression()
		var words []string
		line := 0
		for key := node.Key(); key.Next(); {
			words = append(words, string(key.Node().Data))
			line = lineOf(key.Node())
		}
		name := strings.Join(words, ".")
		switch node.Kind {
		case unstable.Table:
			table = name + "."
		case unstable.ArrayTable:
			table = keyOf(name, entries[name], "")
			found[table] = line
			entries[name]++
		default:
			found[table+name] = line
		}
	}
	return found
}

// keyOf names a key in one entry of a list of tables, or with "" the entry itself.
func keyOf(list string, entry int, key string) string {
	return fmt.Sprintf("%s.%d.%s", list, entry, key)
}

// of is a key's line, or else that of its table.
func (l lines) of(key string) int {
	if line := l[key]; line > 0 {
		return line
	}
	return max(1, l[key[:strings.LastIndex(key, ".")+1]])
}
