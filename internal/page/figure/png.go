package figure

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const dpi = 300

// pngCanvas writes a PNG with its resolution, which image/png leaves out.
type pngCanvas struct{ *vgimg.Canvas }

func newPNG(width, height vg.Length) pngCanvas {
	return pngCanvas{vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))}
}

// WriteTo implements [io.WriterTo].
func (c pngCanvas) WriteTo(w io.Writer) (int64, error) {
	var plain bytes.Buffer
	if err := png.Encode(&plain, c.Image()); err != nil {
		return 0, err
	}
	const headerEnd = 33 // the signature and the IHDR chunk, which must come first
	file := plain.Bytes()
	n, err := w.Write(slices.Concat(file[:headerEnd], resolutionChunk(), file[headerEnd:]))
	return int64(n), err
}

// resolutionChunk is a pHYs chunk: its length, its name, the dots a metre each way, the unit and a checksum.
func resolutionChunk() []byte {
	const name, metre = "pHYs", 1
	dots := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/0.0254)))
	body := slices.Concat([]byte(name), dots, dots, []byte{metre})
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len(name)))
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}
