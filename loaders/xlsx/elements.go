package xlsx

import (
	"bytes"
	"errors"
	"html"
	"io"
	"iter"
	"strconv"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/xml"
)

// element is the start or the end of an XML element. Its bytes are the document's.
type element struct {
	name       []byte // without its namespace
	isEnd      bool
	attributes []attribute // at its start
	text       []byte      // at its end: the characters since the last tag
}

type attribute struct{ name, value []byte }

// elements follows a sheet or the shared strings, which encoding/xml reads several times more slowly.
// The element is reused. The last is an error if the document stops short.
func elements(document []byte) iter.Seq2[*element, error] {
	return func(yield func(*element, error) bool) {
		lexer := lex.NewLexer(parse.NewInputBytes(document))
		var e element
		depth, isWhole := 0, false
		end := func() bool {
			depth--
			isWhole, e.isEnd = depth == 0, true
			goesOn := yield(&e, nil)
			e.text = e.text[:0]
			return goesOn
		}
		for goesOn := true; goesOn; {
			switch kind, token := lexer.Next(); kind {
			case lex.StartTagToken:
				depth++
				e.name, e.isEnd = local(lexer.Text()), false
				e.attributes, e.text = e.attributes[:0], e.text[:0]
				isWhole = false
			case lex.AttributeToken:
				e.attributes = append(e.attributes, attribute{name: lexer.Text(), value: lexer.AttrVal()})
			case lex.StartTagCloseToken:
				goesOn = yield(&e, nil)
			case lex.StartTagCloseVoidToken:
				goesOn = yield(&e, nil) && end()
			case lex.EndTagToken:
				if token[len(token)-1] == '>' {
					e.name = local(lexer.Text())
					goesOn = end()
				}
			case lex.TextToken:
				e.text = append(e.text, unescaped(token)...)
			case lex.CDATAToken:
				e.text = append(e.text, lexer.Text()...)
			case lex.ErrorToken:
				if err := lexer.Err(); !errors.Is(err, io.EOF) {
					yield(nil, errors.New("it is not XML")) // the lexer's own error quotes the cells
				} else if !isWhole {
					yield(nil, io.ErrUnexpectedEOF)
				}
				return
			}
		}
	}
}

func local(name []byte) []byte {
	for i, b := range name {
		if b == ':' {
			return name[i+1:]
		}
	}
	return name
}

func unescaped(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return []byte(html.UnescapeString(string(text)))
}

// attribute is the value of one, without its quotes, or nil.
func (e *element) attribute(name string) []byte {
	for _, a := range e.attributes {
		if string(a.name) == name && len(a.value) >= len(`""`) {
			return a.value[1 : len(a.value)-1]
		}
	}
	return nil
}

// whole reads an attribute as a whole number, or gives otherwise if the element lacks it.
func (e *element) whole(name string, otherwise int) (int, error) {
	if text := e.attribute(name); len(text) > 0 {
		return strconv.Atoi(string(text))
	}
	return otherwise, nil
}

func (e *element) isHidden() bool {
	hidden := string(e.attribute("hidden"))
	return hidden == "1" || hidden == "true"
}

// richText gathers a string that may come in runs of different fonts. A reading aid beside it is no part of it.
type richText struct {
	text       []byte
	hasValue   bool
	inPhonetic bool
}

func (r *richText) add(e *element) {
	switch string(e.name) {
	case "rPh":
		r.inPhonetic = !e.isEnd
	case "v", "t":
		r.hasValue = true
		if e.isEnd && !r.inPhonetic {
			r.text = append(r.text, e.text...)
		}
	}
}

// take returns the string, and starts another.
func (r *richText) take() string {
	text := string(r.text)
	*r = richText{text: r.text[:0]}
	return text
}
