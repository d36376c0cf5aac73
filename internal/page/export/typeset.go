package export

import (
	"bytes"
	"context"

	"iolbench/internal/page"
	"iolbench/internal/page/figure"
)

// setDocument is a document with its figures drawn and its tables cut to the page, for a template to fill.
type setDocument struct {
	Title   string
	Warning string // if the data are synthetic
	Blocks  []setBlock
}

type setBlock struct {
	page.Block
	Number  int // its place in the document, from 1
	Legend  string
	Picture []byte  // of a figure
	Pieces  []piece // of a table
}

// typeset draws figures as the given kind of picture.
func typeset(ctx context.Context, d *page.Document, kind string) (setDocument, error) {
	set := setDocument{Title: d.Title, Blocks: make([]setBlock, len(d.Blocks))}
	if d.Synthetic {
		set.Warning = page.SyntheticWarning
	}
	err := inParallel(ctx, len(d.Blocks), func(i int) error {
		block := &set.Blocks[i]
		*block = setBlock{Block: d.Blocks[i], Number: i + 1}
		if block.Exhibit == nil {
			return nil
		}
		block.Legend = legend(block.Exhibit, boldAndShaded)
		if block.Exhibit.Figure == nil {
			block.Pieces = pieces(printed(block.Exhibit.Part))
			return nil
		}
		var picture bytes.Buffer
		err := figure.Write(&picture, block.Exhibit.Part, kind, d.Synthetic)
		block.Picture = picture.Bytes()
		return err
	})
	return set, err
}
