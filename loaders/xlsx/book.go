// Package xlsx reads the cells of an Excel workbook as text that keeps their
// type: a date as 2024-03-25, a boolean as TRUE or FALSE, a number as it is stored.
//
// It decodes a sheet's XML itself, in one pass. The row iterator of excelize
// gives no cell's type or formula, nor the merged ranges, and it takes XML that
// stops half way for a shorter sheet.
package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"
)

// Book is an open workbook.
type Book struct {
	*contents
	parts map[string]*zip.File // by name in lower case
}

// contents is what has been read of a workbook. It outlasts the open file.
type contents struct {
	Sheets []Sheet // of cells, in order; charts are not among them

	stamps   []stamp
	strings  []string
	formats  []format // by style
	from1904 bool     // dates count from 1904, as in old Excel for the Mac
	cells    sync.Map // *Cells, by reading
}

// Sheet is one of a workbook's sheets.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

func damaged(cause error) error {
	return fmt.Errorf("it is damaged, or not a whole Excel workbook (%w); save it again as .xlsx or CSV", cause)
}

func newBook(archive *zip.Reader, limit uint64) (*Book, error) {
	book := &Book{parts: map[string]*zip.File{}}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, limit+1)
		if unpacked > limit {
			return nil, fmt.Errorf("it unpacks to more than %d MB, which is the limit; save the sheet as CSV", limit>>20)
		}
		book.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return book, nil
}

// unpack returns the whole of a part, once its checksum has been found right.
func (b *Book) unpack(name string) ([]byte, error) {
	part, found := b.parts[strings.ToLower(name)]
	if !found {
		return nil, fmt.Errorf("it lacks %s", name)
	}
	packed, err := part.Open()
	if err != nil {
		return nil, err
	}
	document := bytes.NewBuffer(make([]byte, 0, part.UncompressedSize64+bytes.MinRead))
	_, err = document.ReadFrom(packed)
	return document.Bytes(), errors.Join(err, packed.Close())
}

func decodePart[T any](b *Book, name string) (T, error) {
	var content T
	document, err := b.unpack(name)
	if err != nil {
		return content, err
	}
	err = xml.Unmarshal(document, &content)
	return content, err
}

// link leads from one part of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// linksFrom returns a part's links, each with the last word of its type and its whole target.
func (b *Book) linksFrom(part string) ([]link, error) {
	folder, name := path.Split(part)
	list, err := decodePart[struct{ Relationship []link }](b, folder+"_rels/"+name+".rels")
	links := list.Relationship
	for i, l := range links {
		links[i].Type = path.Base(l.Type)
		if absolute, is := strings.CutPrefix(l.Target, "/"); is {
			links[i].Target = absolute
		} else {
			links[i].Target = path.Join(folder, l.Target)
		}
	}
	return links, err
}

type workbookXML struct {
	Properties struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		Link  string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
}

func (b *Book) readContents() error {
	roots, err := b.linksFrom("")
	if err != nil {
		return err
	}
	for _, root := range roots {
		if root.Type == "officeDocument" {
			return b.readWorkbook(root.Target)
		}
	}
	return errors.New("it has no sheets")
}

func (b *Book) readWorkbook(part string) error {
	workbook, err := decodePart[workbookXML](b, part)
	if err != nil {
		return err
	}
	b.from1904 = workbook.Properties.From1904
	links, err := b.linksFrom(part)
	if err != nil {
		return err
	}
	sheetParts := map[string]string{}
	for _, l := range links {
		switch l.Type {
		case "worksheet":
			sheetParts[l.ID] = l.Target
		case "sharedStrings":
			err = errors.Join(err, b.readStrings(l.Target))
		case "styles":
			err = errors.Join(err, b.readFormats(l.Target))
		}
	}
	for _, sheet := range workbook.Sheets {
		if part, hasCells := sheetParts[sheet.Link]; hasCells {
			hidden := sheet.State != "" && sheet.State != "visible"
			b.Sheets = append(b.Sheets, Sheet{Name: sheet.Name, Hidden: hidden, part: part})
		}
	}
	if err == nil && b.Sheets == nil {
		return errors.New("it has no sheets")
	}
	return err
}

func (b *Book) readStrings(part string) error {
	document, err := b.unpack(part)
	if err != nil {
		return err
	}
	var text richText
	for e, err := range elements(document) {
		if err != nil {
			return err
		}
		text.add(e)
		if e.isEnd && string(e.name) == "si" {
			b.strings = append(b.strings, withoutEscapes(text.take()))
		}
	}
	return nil
}
