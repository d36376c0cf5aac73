package store

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// Reading is how a file that takes entries is read.
type Reading struct {
	Columns  []loaders.Assignment
	Encoding string
}

// Append adds an entry to a text file, which it makes if need be, and returns any notice about it.
// It writes at the end of the file itself, so every byte stays, as do the owner, the group and the links.
func Append(ctx context.Context, path string, entry Entry, reading Reading) (notice string, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a plain file", path)
	}
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return "", describe(path, err)
	}
	defer func() { err = errors.Join(err, describe(path, file.Close())) }()
	existing, err := io.ReadAll(file)
	if err != nil {
		return "", describe(path, err)
	}
	added, notice, err := entry.bytesAfter(ctx, loaders.Source{Path: path, Data: existing}, reading)
	if err != nil {
		return "", fmt.Errorf("%s is left as it is: %w", path, err)
	}
	if _, err = file.Write(added); err == nil {
		err = file.Sync()
	}
	if err != nil { // as on a full disk
		return "", describe(path, errors.Join(err, file.Truncate(int64(len(existing)))))
	}
	return notice, nil
}

// bytesAfter is what to write after a file's content.
func (e Entry) bytesAfter(ctx context.Context, source loaders.Source, reading Reading) ([]byte, string, error) {
	code, err := encodingOf(source.Data, reading.Encoding)
	if err != nil {
		return nil, "", err
	}
	before, err := code.NewDecoder().Bytes(source.Data)
	if err != nil {
		return nil, "", err
	}
	var text bytes.Buffer
	if len(bytes.Trim(before, "\uFEFF\r\n\t ")) == 0 {
		text.WriteString(e.header())
		before = text.Bytes()
	}
	source.Data = slices.Clone(before)
	options := loaders.Options{Layouts: []loaders.Layout{e.Layout}, Columns: reading.Columns}
	ledger, err := loaders.ReadLedger(ctx, source, options)
	if err != nil {
		return nil, "", err
	}
	records, notice, err := e.records(ledger)
	if err != nil {
		return nil, "", err
	}
	if err := writeRecords(&text, records, ledger.Separator, before); err != nil {
		return nil, "", err
	}
	if err := checkReadsBack(ctx, source, text.Bytes(), options, len(records)); err != nil {
		return nil, "", err
	}
	added, err := code.NewEncoder().Bytes(text.Bytes())
	isASCII := !bytes.ContainsFunc(text.Bytes(), func(r rune) bool { return r >= utf8.RuneSelf })
	switch {
	case err != nil:
		return nil, "", fmt.Errorf("the entry has a letter that %s cannot hold", reading.Encoding)
	case !isASCII && !utf8.Valid(before):
		return nil, "", errors.New("it is not UTF-8, and the entry is not plain ASCII; " +
			"name the file's encoding with --encoding, such as --encoding windows-1252")
	}
	return added, notice, nil
}

// writeRecords writes rows to follow some text, with the same line endings.
func writeRecords(w io.Writer, records [][]string, separator rune, before []byte) error {
	writer := csv.NewWriter(w)
	writer.Comma = separator
	writer.UseCRLF = bytes.Contains(before, []byte("\r\n"))
	if last := before[len(before)-1]; last != '\n' && last != '\r' {
		records = append([][]string{nil}, records...) // ends the last line
	}
	return writer.WriteAll(records)
}

// checkReadsBack refuses rows that would change how the earlier ones are read, or would not be read themselves.
// A file that cannot be read as it is, such as a new one, has nothing to lose.
func checkReadsBack(ctx context.Context, source loaders.Source, added []byte, o loaders.Options, rows int) error {
	before, unreadable := loaders.Load(ctx, []loaders.Source{source}, o)
	if unreadable != nil {
		return ctx.Err()
	}
	source.Data = slices.Concat(source.Data, added)
	after, err := loaders.Load(ctx, []loaders.Source{source}, o)
	switch {
	case err != nil:
		return fmt.Errorf("with the entry it could not be read: %w", err)
	case after.Rows() != before.Rows()+rows || len(after.Problems) != len(before.Problems) || !after.BeginsAs(before):
		return errors.New("with the entry it would not be read as it is now; save the entry in another file")
	}
	return nil
}

func (e Entry) header() string {
	var names []string
	for _, role := range slices.Concat(e.Layout.Saved, e.Extra) {
		names = append(names, role.Name)
	}
	return strings.Join(names, ",") + "\n"
}

// encodingOf is the one that a file's byte-order mark states, or else the one that is named.
// Its encoder writes no second mark.
func encodingOf(content []byte, name string) (encoding.Encoding, error) {
	for mark, code := range map[string]encoding.Encoding{
		"\xFF\xFE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xFE\xFF":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"\xEF\xBB\xBF": encoding.Nop,
	} {
		if bytes.HasPrefix(content, []byte(mark)) {
			return code, nil
		}
	}
	return table.Encoding(name)
}
