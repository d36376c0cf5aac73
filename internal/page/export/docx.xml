{{/* The parts of a Word file. Every text of the user's goes through "text". */}}

{{define "[Content_Types].xml"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Default Extension="png" ContentType="image/png"/>
<Override PartName="/word/document.xml"
 ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
<Override PartName="/word/styles.xml"
 ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml"/>
<Override PartName="/word/numbering.xml"
 ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.numbering+xml"/>
<Override PartName="/word/settings.xml"
 ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.settings+xml"/>
<Override PartName="/word/footer.xml"
 ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"/>
</Types>{{end}}

{{define "_rels/.rels"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="document" Target="word/document.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
</Relationships>{{end}}

{{define "word/_rels/document.xml.rels"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="styles" Target="styles.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles"/>
<Relationship Id="numbering" Target="numbering.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/numbering"/>
<Relationship Id="settings" Target="settings.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/settings"/>
<Relationship Id="footer" Target="footer.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/footer"/>
{{range .Blocks}}{{if .Picture -}}
<Relationship Id="figure{{.Number}}" Target="media/figure{{.Number}}.png"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"/>
{{end}}{{end -}}
</Relationships>{{end}}

{{define "run"}}<w:r><w:t xml:space="preserve">{{withMinus . | text}}</w:t></w:r>{{end}}

{{define "label"}}{{with .}}<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">{{text .}}. </w:t></w:r>{{end}}{{end}}

{{define "word/document.xml"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
 xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
 xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
 xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
 xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<w:body>
{{with .Title}}<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{{template "run" .}}</w:p>{{end}}
{{with .Warning}}<w:p><w:pPr><w:pStyle w:val="Warning"/></w:pPr>{{template "run" .}}</w:p>{{end}}
{{range .Blocks}}
{{- if .Picture}}{{template "figure" .}}
{{- else if .Exhibit}}{{template "table" .}}
{{- else if .Items}}
{{- range .Items}}<w:p><w:pPr><w:pStyle w:val="ListBullet"/></w:pPr>{{template "run" .}}</w:p>{{end}}
{{- else}}<w:p><w:pPr>{{template "style" .Role}}</w:pPr>{{template "run" .Text}}</w:p>
{{- end}}
{{end -}}
<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1134" w:right="1020" w:bottom="1134" w:left="1020" w:header="567" w:footer="567" w:gutter="0"/>
</w:sectPr>
</w:body>
</w:document>{{end}}

{{define "style"}}
{{- if eq . "heading"}}<w:pStyle w:val="Heading1"/>
{{- else if eq . "appendix"}}<w:pStyle w:val="Heading1"/><w:pageBreakBefore/>
{{- else if eq . "subheading"}}<w:pStyle w:val="Heading2"/>
{{- else if eq . "note"}}<w:pStyle w:val="Note"/>
{{- else if eq . "reference"}}<w:pStyle w:val="Bibliography"/>
{{- end -}}
{{end}}

{{define "figure"}}
<w:p><w:pPr><w:pStyle w:val="Figure"/></w:pPr><w:r><w:drawing><wp:inline>
<wp:extent {{extent .Picture}}/>
<wp:docPr id="{{.Number}}" name="Picture {{.Number}}" descr="{{text .Exhibit.Title}}"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="{{.Number}}" name="figure{{.Number}}.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="figure{{.Number}}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{extent .Picture}}/></a:xfrm>
<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
</pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r></w:p>
{{template "caption" .Exhibit}}
{{template "legend" .Legend}}
{{end}}

{{define "caption"}}
<w:p><w:pPr><w:pStyle w:val="Caption"/></w:pPr>{{template "label" .Label}}{{template "run" .Title}}</w:p>
{{end}}

{{/* It is there even if empty, since Word joins tables that no paragraph parts. */}}
{{define "legend"}}<w:p><w:pPr><w:pStyle w:val="Note"/></w:pPr>{{template "run" .}}</w:p>{{end}}

{{define "table"}}
{{template "caption" .Exhibit}}
{{range .Pieces}}{{$piece := .}}
{{- if .IsContinued}}<w:p><w:pPr><w:pStyle w:val="Note"/><w:keepNext/></w:pPr>{{template "run" "Continued"}}</w:p>{{end}}
<w:tbl>
<w:tblPr><w:tblStyle w:val="Ruled"/><w:tblW w:w="0" w:type="auto"/><w:tblLayout w:type="fixed"/></w:tblPr>
<w:tblGrid>{{range .Columns}}<w:gridCol w:w="{{twips .Width}}"/>{{end}}</w:tblGrid>
<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
{{- range .Columns}}
<w:tc><w:tcPr><w:tcW w:w="{{twips .Width}}" w:type="dxa"/>
<w:tcBorders><w:bottom w:val="single" w:sz="4"/></w:tcBorders><w:vAlign w:val="bottom"/></w:tcPr>
<w:p><w:pPr>{{template "type" $piece}}<w:keepNext/>{{template "align" .}}</w:pPr>
<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">{{text .Title}}</w:t></w:r></w:p></w:tc>
{{- end}}
</w:tr>
{{- range .Rows}}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{{- range .}}
<w:tc>{{if .IsSignificant}}<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="DCE6F2"/></w:tcPr>{{end -}}
<w:p><w:pPr>{{template "type" $piece}}{{if $piece.IsShort}}<w:keepNext/>{{end}}{{template "align" .}}</w:pPr>
<w:r>{{if .IsSignificant}}<w:rPr><w:b/></w:rPr>{{end}}<w:t xml:space="preserve">{{text .Text}}</w:t></w:r></w:p></w:tc>
{{- end}}
</w:tr>
{{- end}}
</w:tbl>
{{end}}
{{template "legend" .Legend}}
{{end}}

{{define "type"}}<w:pStyle w:val="{{if .IsSmall}}TableSmall{{else}}TableText{{end}}"/>{{end}}

{{define "align"}}{{if .IsIndented}}<w:ind w:left="120"/>{{end}}{{if not .IsLeft}}<w:jc w:val="right"/>{{end}}{{end}}

{{define "word/styles.xml"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr>
 <w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="20"/><w:lang w:val="en-GB"/>
</w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/>
 <w:pPr><w:widowControl/><w:spacing w:after="120" w:line="276" w:lineRule="auto"/></w:pPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:spacing w:before="0" w:after="160"/></w:pPr>
 <w:rPr><w:b/><w:sz w:val="32"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Warning"><w:name w:val="Warning"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:shd w:val="clear" w:color="auto" w:fill="FFF3D6"/></w:pPr>
 <w:rPr><w:b/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:keepNext/><w:spacing w:before="320" w:after="100"/><w:outlineLvl w:val="0"/></w:pPr>
 <w:rPr><w:b/><w:sz w:val="26"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Heading2"><w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:keepNext/><w:spacing w:before="260" w:after="80"/><w:outlineLvl w:val="1"/></w:pPr>
 <w:rPr><w:b/><w:sz w:val="22"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="ListBullet"><w:name w:val="List Bullet"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:numPr><w:numId w:val="1"/></w:numPr><w:spacing w:before="0" w:after="60"/></w:pPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Caption"><w:name w:val="caption"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="160" w:after="60"/></w:pPr>
 <w:rPr><w:sz w:val="18"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Figure"><w:name w:val="Figure"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:keepNext/><w:spacing w:before="160" w:after="0" w:line="240" w:lineRule="auto"/></w:pPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Note"><w:name w:val="Note"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:keepLines/><w:spacing w:before="60" w:after="80"/></w:pPr>
 <w:rPr><w:sz w:val="16"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Bibliography"><w:name w:val="Bibliography"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:spacing w:before="0" w:after="60"/><w:ind w:left="360" w:hanging="360"/></w:pPr>
 <w:rPr><w:sz w:val="18"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="TableText"><w:name w:val="Table Text"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:spacing w:before="25" w:after="25" w:line="240" w:lineRule="auto"/></w:pPr>
 <w:rPr><w:sz w:val="16"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="TableSmall"><w:name w:val="Table Small"/><w:basedOn w:val="TableText"/>
 <w:rPr><w:sz w:val="14"/></w:rPr>
</w:style>
<w:style w:type="table" w:styleId="Ruled"><w:name w:val="Ruled"/><w:tblPr>
 <w:tblBorders><w:top w:val="single" w:sz="8"/><w:bottom w:val="single" w:sz="8"/></w:tblBorders>
 <w:tblCellMar><w:left w:w="40" w:type="dxa"/><w:right w:w="40" w:type="dxa"/></w:tblCellMar>
</w:tblPr></w:style>
</w:styles>{{end}}

{{define "word/numbering.xml"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">
 <w:start w:val="1"/><w:numFmt w:val="bullet"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/>
 <w:pPr><w:ind w:left="360" w:hanging="260"/></w:pPr>
</w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
</w:numbering>{{end}}

{{define "word/settings.xml"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:settings xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:compat>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>
</w:compat>
</w:settings>{{end}}

{{define "word/footer.xml"}}<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:ftr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:p><w:pPr><w:pStyle w:val="Note"/><w:tabs><w:tab w:val="right" w:pos="9860"/></w:tabs></w:pPr>
{{template "run" .Warning}}<w:r><w:tab/></w:r>
<w:fldSimple w:instr="PAGE"><w:r><w:rPr><w:sz w:val="16"/></w:rPr><w:t>1</w:t></w:r></w:fldSimple></w:p>
</w:ftr>{{end}}
