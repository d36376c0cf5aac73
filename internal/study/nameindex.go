package study

import (
	"fmt"
	"strings"

	"iolbench/internal/say"
	"iolbench/loaders"
)

// nameIndex finds items by name.
type nameIndex struct {
	listed    []string
	items     map[string][]int
	spellings map[string][]string // the names that have each key
}

func newNameIndex(count int, namesOf func(i int) []string) nameIndex {
	index := nameIndex{items: map[string][]int{}, spellings: map[string][]string{}}
	for i := range count {
		names := namesOf(i)
		index.listed = append(index.listed, names[0])
		for _, name := range names {
			if key := loaders.Key(name); key != "" && index.items[name] == nil {
				index.spellings[key] = append(index.spellings[key], name)
			}
			index.items[name] = append(index.items[name], i)
		}
	}
	return index
}

func (index nameIndex) notFound(name string) error {
	for _, listed := range index.listed {
		if strings.HasPrefix(listed, name+",") {
			return Usagef(`there is no %q to pick; a name with a comma needs its own quotes, as in '"%s"'`, name, listed)
		}
	}
	return Usagef("there is no %q to pick; there are %s", name, say.ShortList(index.listed))
}

// find returns the items with a name, or nil. Case and punctuation matter only if they must.
func (index nameIndex) find(name string) ([]int, error) {
	if items := index.items[name]; items != nil {
		return items, nil
	}
	switch spellings := index.spellings[loaders.Key(name)]; len(spellings) {
	case 0:
		return nil, nil
	case 1:
		return index.items[spellings[0]], nil
	default:
		return nil, Usagef("%q could be %s; write it exactly", name, strings.Join(spellings, " or "))
	}
}

// IndexOf finds a name in a list: exactly if it can, and else apart from case and
// punctuation. It is -1 if the name is not there, and an error if it could be several.
func IndexOf(name string, names []string) (int, error) {
	index := newNameIndex(len(names), func(i int) []string { return names[i : i+1] })
	items, err := index.find(name)
	if items == nil {
		return -1, err
	}
	return items[0], nil
}

// Distinct returns a name that is not yet taken, by numbering it if it must, and takes it.
func Distinct(name string, taken map[string]bool) string {
	distinct := name
	for n := 2; taken[distinct]; n++ {
		distinct = fmt.Sprintf("%s #%d", name, n)
	}
	taken[distinct] = true
	return distinct
}
