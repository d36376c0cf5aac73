package table

import (
	"bytes"
	"slices"
	"strings"
)

// findSeparator returns the separator under which most lines are as wide as the
// header, with the first records as it splits them.
func findSeparator(first chunk, o Options) (separator rune, head []record) {
	candidates := []rune{'\t', ';', '|', ',', ' '}
	declared, hinted := declaredSeparator(first.data)
	if hinted && declared != "" && slices.Contains(candidates, rune(declared[0])) {
		candidates = []rune{rune(declared[0])}
	}
	sample := func(separator rune) (records []record) {
		// A syntax error ends the sample here, and is reported when the rows are read.
		_ = first.records(separator, func(line int, cells []string) bool {
			if !hinted || line > 1 {
				records = append(records, record{line, slices.Clone(cells)})
			}
			return len(records) < headRecords
		})
		return records
	}
	separator = candidates[0]
	best := 0
	for _, candidate := range candidates {
		if bytes.IndexByte(first.data, byte(candidate)) < 0 || candidate == ' ' && best > 0 {
			continue
		}
		records := sample(candidate)
		if score := agreement(records, o); score > best {
			separator, head, best = candidate, records, score
		}
	}
	if head == nil { // a single column
		head = sample(separator)
	}
	return separator, head
}

// declaredSeparator reads a first line such as sep=; by which a file tells Excel its separator.
func declaredSeparator(data []byte) (separator string, found bool) {
	line, _, _ := bytes.Cut(data, []byte{'\n'})
	start := strings.Trim(string(line[:min(len(line), 8)]), "\"\r")
	return strings.CutPrefix(strings.ToLower(start), "sep=")
}

// agreement counts the records that are split like the header, or like most if there is none.
func agreement(records []record, o Options) (count int) {
	if len(records) == 0 {
		return 0
	}
	index, known := findHeader(records, o)
	width := usualWidth(records)
	if index >= 0 {
		width = len(records[index].cells)
	}
	if width < 2 {
		return 0
	}
	for _, r := range records[index+1:] {
		if len(r.cells) == width {
			count += 2
		} else if len(r.cells) > 1 {
			count++
		}
	}
	switch {
	case count == 0 && index < len(records)-1:
		return 0
	case index < 0:
		return count / 2 // decimal commas split evenly too, and leave no header
	}
	return count + known + 1
}
