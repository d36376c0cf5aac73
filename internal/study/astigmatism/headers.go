package astigmatism

import (
	"slices"
	"strings"

	"iolbench/internal/rx"
	"iolbench/loaders"
)

var (
	cylinderWords = rx.CylinderWords
	axisWords     = rx.AxisWords
	sphereWords   = loaders.WordList("sphere sph sphare esfera sfera")

	errorWords     = loaders.WordList("pe error errors err")
	predictedWords = loaders.WordList("predicted pred prediction expected exp anticipated estimated pra")
	targetWords    = loaders.WordList("target aim intended planned")
	corneaWords    = loaders.WordList(
		"k ks kf k1 k2 r1 r2 dk delta corneal cornea keratometry keratometric kerato simk sim anterior steep flat",
	)
	// otherWords make a cylinder that of something which is not analysed.
	otherWords = loaders.WordList("iol lens implant implanted alignment rotation incision tia induced " +
		"auto ar autorefraction autoref cycloplegic glasses spectacle fellow change abs absolute length")
	// namingWords do so too, unless they are a part of a formula's name, as in "Barrett TK".
	namingWords = loaders.WordList("toric sia posterior tk total power")

	idleWords = slices.Concat(rx.MinusWords, loaders.UnitWords, loaders.AfterWords, loaders.BeforeWords, loaders.MethodWords,
		loaders.LinkWords, loaders.WordList("refraction refractive ref mr rx plus positive form deg degree degrees vector"))
)

// parsed is what a header says.
type parsed struct {
	words loaders.Words
	when  loaders.When
	rest  loaders.Words // that say whose the value is
	name  string        // of a formula, if that is what it names
}

var (
	runTogether = loaders.Pattern(`(\p{Ll})(\p{Lu})`)
	// copyNumber matches what tells apart several columns of one name, as in Axis.1.
	copyNumber   = loaders.Pattern(`(?i)^(axis|ax|achse|cyl|sph)[ ._]*\d+$`)
	gluedWord    = loaders.Pattern(`([\p{Lu}\d])(Pred|Cyl|Axis|Err)`)
	numberedAxis = loaders.Pattern(`(?i)^a([12])$`)
	numberedK    = loaders.Pattern(`(?i)\bk[ _]([12])\b`)
)

func parseHeader(text string) parsed {
	if gluedWord().MatchString(text) {
		text = runTogether().ReplaceAllString(gluedWord().ReplaceAllString(text, "$1 $2"), "$1 $2")
	}
	text = numberedAxis().ReplaceAllString(text, "K$1 axis")
	text = copyNumber().ReplaceAllString(strings.TrimSpace(strings.ReplaceAll(text, "@", " axis")), "$1")
	header := loaders.ParseHeader(numberedK().ReplaceAllString(text, "K$1"))
	p := parsed{words: loaders.Split(text), when: header.When}
	p.rest = header.Quantity.Without(cylinderWords, axisWords, sphereWords,
		errorWords, predictedWords, targetWords, idleWords)
	if len(p.rest) > 0 {
		p.name = formulaName(text, header.When)
	}
	return p
}

// formulaName is a header without its side, its time, and the words that say what sort of value it heads.
func formulaName(header string, when loaders.When) string {
	if !strings.ContainsAny(header, " _.") {
		header = runTogether().ReplaceAllString(header, "$1 $2")
	}
	if side, rest := loaders.CutSide(header); side != "" && len(header)-len(rest) > len("-L") {
		header = rest
	}
	header = strings.Trim(strings.Replace(header, when.Label, "", 1), " _")
	name := loaders.TrimWords(header, cylinderWords, axisWords, errorWords, predictedWords, targetWords, idleWords,
		loaders.WordList("x y component"))
	if inner, isInBrackets := strings.CutPrefix(name, "("); isInBrackets {
		name = strings.TrimSuffix(inner, ")")
	}
	return strings.TrimRight(name, " ,")
}

func (p parsed) isBefore() bool { return p.when.Phase == loaders.BeforeSurgery }

func (p parsed) namesAMeridian() bool { return p.rest.HasAny(loaders.WordList("k1 k2 r1 r2")) }

// isBare reports whether the header says nothing about whose the value is.
func (p parsed) isBare() bool {
	return len(p.rest) == 0 && !p.words.HasAny(errorWords, predictedWords, targetWords)
}

// isOfOthers reports whether the header is about something else, as "IOL cylinder" is.
func (p parsed) isOfOthers() bool {
	switch {
	case p.words.HasAny(errorWords, predictedWords, loaders.Words{"residual"}):
		return p.rest.AreAll(otherWords, loaders.Words{"sia"}) || p.rest.HasAny(loaders.WordList("abs absolute"))
	case p.rest.HasAny(namingWords):
		return p.rest.HasAny(otherWords) || p.rest.AreAll(namingWords, corneaWords)
	}
	return p.rest.HasAny(otherWords)
}

// isRefractiveError reports whether the header says "refractive error", and names no formula and no prediction.
func (p parsed) isRefractiveError() bool {
	saysSo := p.words.HasAny(loaders.Words{"refractive"}) && p.words.HasAny(errorWords)
	return saysSo && len(p.rest) == 0 && !p.words.HasAny(predictedWords)
}

// sizeRole is that of the cylinder which the header is about, or nil if it does not say.
func (p parsed) sizeRole() *loaders.Role {
	switch {
	case p.isOfOthers():
		return nil
	case p.isRefractiveError(): // which is a refraction
	case p.words.HasAny(errorWords):
		return errorRole
	case p.words.HasAny(predictedWords):
		return Predicted
	case p.rest.AreAll(corneaWords):
		return p.corneaRole()
	case len(p.rest) > 0 && p.words.HasAny(targetWords, loaders.Words{"residual"}):
		return Predicted
	case len(p.rest) > 0:
		return nil
	case p.words.HasAny(targetWords):
		return targetCylinder
	}
	if p.isBefore() {
		return preopCylinder
	}
	return Cylinder
}

// corneaRoles are those of the two meridians and their difference, at the header's time.
func (p parsed) corneaRoles() [3]*loaders.Role {
	if p.when.Phase == loaders.AfterSurgery {
		return [3]*loaders.Role{postopK1, postopK2, postopKCylinder}
	}
	return [3]*loaders.Role{k1, k2, kCylinder}
}

func (p parsed) corneaRole() *loaders.Role {
	choices := p.corneaRoles()
	switch {
	case p.words.HasAny(cylinderWords):
	case p.rest.HasAny(loaders.WordList("k1 r1 kf flat")):
		return choices[0]
	case p.rest.HasAny(loaders.WordList("k2 r2 ks steep")):
		return choices[1]
	}
	return choices[2]
}

// role is that which the header alone gives its column, or nil.
func (p parsed) role() *loaders.Role {
	size := p.sizeRole()
	switch isOfCornea := p.rest.AreAll(corneaWords); {
	case size == nil:
		return nil
	case p.words.HasAny(axisWords) && isOfCornea && p.rest.HasAny(loaders.WordList("steep ks")):
		return steepAxis
	case p.words.HasAny(axisWords) && isOfCornea && p.rest.HasAny(loaders.WordList("flat kf")):
		return flatAxis
	case p.words.HasAny(axisWords):
		return Axis
	case p.words.HasAny(sphereWords) && !p.words.HasAny(cylinderWords) && len(p.rest) == 0:
		return sphere
	case p.words.HasAny(cylinderWords) || p.rest.HasAny(loaders.WordList("dk delta")) && isOfCornea:
		return size
	case isOfCornea && size != kCylinder && size != postopKCylinder && !p.words.HasAny(errorWords, predictedWords):
		return size
	}
	return nil
}

// mayConcern spares the headers of other studies the work of being taken apart.
func mayConcern(header string) bool {
	return loaders.Split(header).HasAny(cylinderWords, axisWords, sphereWords, corneaWords, loaders.Words{"a1", "a2"}) ||
		strings.Contains(header, "@")
}

func interpretHeader(header loaders.Header) loaders.Heading {
	if !mayConcern(header.Text) {
		return loaders.Heading{}
	}
	return loaders.Heading{Role: parseHeader(header.Text).role()}
}

// qualifies reports whether a text is one that stands under a formula's name, or a refraction's.
func qualifies(text string) bool {
	words := loaders.Split(text)
	return words.HasAny(cylinderWords, axisWords) && words.AreAll(cylinderWords, axisWords, predictedWords, idleWords) ||
		len(words) == 1 && (words[0] == "x" || words[0] == "y")
}
