package loaders

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"iolbench/loaders/table"
	"iolbench/loaders/xlsx"
)

// Options say how to read files.
type Options struct {
	Layouts []Layout // at least one, in order of preference
	Kind    string   // the name of the layout to take, or ""
	// Prefers passes the kinds that go first, if they apply and Kind names none. It may be nil.
	Prefers func(kind string) bool

	Columns         []Assignment
	Renames         []Rename
	Joined          []Source
	Sheet, Encoding string // the sheet is that of the study's own files
	Digest          bool   // compute each file's SHA-256
	Shelf           *Shelf // may be nil
}

// Shelf keeps workbooks from one [Load] to the next.
type Shelf = xlsx.Shelf

// loading is one call of [Load].
type loading struct {
	Options
	vocabularies []*vocabulary
	roles        map[string]*Role // by header, as far as they have been looked up

	files  []File // the study's own, then the joined ones
	tables []*table.Table
	notes  []string // on how the tables were reshaped
}

func newLoading(sources []Source, o Options) *loading {
	l := &loading{Options: o, vocabularies: newVocabularies(o.Layouts, o.Columns), roles: map[string]*Role{}}
	for i, source := range slices.Concat(sources, o.Joined) {
		file := File{Path: source.Path, Name: source.Name(), Synthetic: source.IsSample(), IsJoined: i >= len(sources)}
		l.files = append(l.files, file)
	}
	return l
}

// Load reads at least one source, and stacks them if there are several.
func Load(ctx context.Context, sources []Source, o Options) (*Dataset, error) {
	l := newLoading(sources, o)
	if err := l.readTables(ctx, slices.Concat(sources, o.Joined), len(sources)); err != nil {
		return nil, err
	}
	if err := l.checkAssignments(); err != nil {
		return nil, err
	}
	joins, err := l.newJoins(l.tables[len(sources):])
	if err != nil {
		return nil, err
	}
	parts, err := l.readParts(ctx, l.tables[:len(sources)], joins)
	if err != nil {
		return nil, err
	}
	if err := rename(parts, o.Renames); err != nil {
		return nil, err
	}
	data, err := stackAlike(parts)
	if err != nil {
		return nil, err
	}
	data.Notes = append(l.notes, data.Notes...)
	data.OtherKinds = sharedKinds(parts)
	for _, j := range joins {
		if err := j.report(data); err != nil {
			return nil, err
		}
	}
	mergeVisits(data)
	if finish := data.vocabulary.Finish; finish != nil {
		finish(data)
	}
	data.Timeline = timelineOfDates(data)
	slices.SortStableFunc(data.Problems, func(a, b Problem) int {
		return cmp.Or(a.File-b.File, a.Line-b.Line, a.Column-b.Column)
	})
	return data, nil
}

// readTables reads every source, of which so many are the study's own.
func (l *loading) readTables(ctx context.Context, sources []Source, own int) error {
	rows := 0
	for i, source := range sources {
		t, err := l.readTable(ctx, source, i, sources[0])
		if err == nil {
			rows += t.Rows()
			err = table.CheckSize(rows, 1)
		}
		if err == nil {
			l.listColumns(t, own > 1)
			t, err = l.reshape(t)
		}
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // the path is said once, below
		}
		if sheets, ok := errors.AsType[*table.SheetError](err); ok && (i >= own || source.OnDisk() != source.Path) {
			err = fmt.Errorf("%s; name one as in %s#SHEET: %s", sheets.Reason, source.OnDisk(), sheets.List())
		}
		if err != nil {
			return fmt.Errorf("%s: %w", source.Path, err)
		}
		l.tables = append(l.tables, t)
	}
	return ctx.Err()
}

func (l *loading) readTable(ctx context.Context, source Source, i int, first Source) (t *table.Table, err error) {
	file, options := &l.files[i], l.tableOptions(i)
	options.Shelf = l.Shelf
	options.Name, options.Sheet = source.parts()
	if !file.IsJoined {
		options.Sheet = cmp.Or(options.Sheet, l.Sheet)
	} else if source.OnDisk() == first.OnDisk() {
		options.OtherThan = l.files[0].Sheet
	}
	err = source.read(func(content io.ReaderAt, size int64) error {
		if t, err = table.Read(ctx, content, size, options); err != nil {
			return err
		}
		file.Sheet = t.Sheet
		if !l.Digest {
			return nil
		}
		hash := sha256.New()
		_, err := io.Copy(hash, io.NewSectionReader(content, 0, size))
		file.SHA256 = hex.EncodeToString(hash.Sum(nil))
		return err
	})
	return t, err
}

// listColumns describes a file's columns by their headers alone.
func (l *loading) listColumns(t *table.Table, isStacked bool) {
	file := &l.files[t.File]
	for position := range t.Columns {
		c := Column{Cells: &t.Columns[position], table: t}
		m := Mapping{
			Header:    validText(c.Cells.Header),
			Role:      Ignore,
			As:        Ignore.About,
			Preview:   c.firstTexts(),
			Reference: numberOf(position),
			at:        address{file: file, position: position, header: c.Cells.Header},
		}
		if file.IsJoined || isStacked {
			m.Reference = file.Name + m.Reference
		}
		if role := l.roleOf(c.Cells.Header, m.at); role != nil {
			m.Role, m.As = role, role.About
		}
		file.Columns = append(file.Columns, m)
	}
}

// reshape gives a table a row for each eye, whatever instrument or layout it comes from.
func (l *loading) reshape(t *table.Table) (*table.Table, error) {
	for _, layout := range l.Layouts {
		if layout.Prepare != nil {
			var err error
			if t, err = layout.Prepare(t); err != nil {
				return nil, err
			}
		}
	}
	t = l.keepSavedPatients(t)
	t = l.joinNames(t)
	t = l.fillPatients(t)
	return l.foldSides(t)
}

// checkAssignments refuses one for a column that no file has.
func (l *loading) checkAssignments() error {
	for _, assignment := range l.Columns {
		found := false
		for _, t := range l.tables {
			for i := range t.Columns {
				addresses := append(addressesOf(&t.Columns[i], l.files), address{header: t.Columns[i].Header})
				found = found || slices.ContainsFunc(addresses, assignment.names)
			}
		}
		if !found {
			text := fmt.Sprintf("it has no column %q", assignment.Column)
			return l.ask(0, Question{Text: text, Advice: "correct --col " + assignment.String()})
		}
	}
	return nil
}

// readParts makes a data set of each of the study's own tables. It asks about all of them at once.
func (l *loading) readParts(ctx context.Context, tables []*table.Table, joins []*join) ([]*Dataset, error) {
	var parts []*Dataset
	var asked *UnclearError
	for _, t := range tables {
		part, err := l.readPart(t, joins)
		unclear, isUnclear := errors.AsType[*UnclearError](err)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case isUnclear && asked == nil:
			asked = unclear
		case isUnclear:
			asked.add(unclear)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", l.files[t.File].Path, err)
		}
		parts = append(parts, part)
	}
	if asked != nil {
		return nil, asked
	}
	return parts, nil
}

func (l *loading) readPart(t *table.Table, joins []*join) (*Dataset, error) {
	for _, j := range joins {
		var err error
		if t, err = l.addJoined(t, j); err != nil {
			return nil, err
		}
	}
	sheet, err := l.recognise(t)
	if err != nil {
		return nil, err
	}
	return sheet.read()
}
