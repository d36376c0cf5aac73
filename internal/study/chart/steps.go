package chart

import (
	"math"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// widestStep is the most defocus that a curve has, in dioptres.
const widestStep = 8

var (
	defocusWord = loaders.Pattern(`(?i)(^|[^a-z])(?:defocus|defoc|def|df|dc)(?:[ _]?curve)?([^a-z]|[mp]\d|$)`)

	// signedStep has a sign, or a word for one: -1.5, +0.50 D, minus_1_5, m1.5, minus15.
	signedStep = loaders.Pattern(`(?i)([-+\x{2212}\x{2013}] ?|(?:minus|neg|plus|pos)[ _]?|\b[mp]|_[mp])` +
		`(\d(?:[.,_]?\d\d?)?|[.,]\d\d?)( ?(?:d|ds|dpt))?(?:$|[^\da-z])`)
	unsignedStep = loaders.Pattern(
		`(?i)(?:^|[^\da-z.,/])()(\d(?:[.,_]\d\d?)?|[.,]\d\d?|plano)( ?(?:d|ds|dpt))?(?:$|[^\da-z/])`,
	)
	unitOfTime = loaders.Pattern(`(?i)^ ?(?:months?|weeks?|years?|days?|m|mo|w|wk)\b`)
)

// cutStep takes a step of defocus out of a text, or gives NaN. Without a word for defocus,
// a number is one only if it has a sign, decimals or a unit, or stands alone.
func cutStep(text string) (step float64, rest string, saysDefocus bool) {
	rest = defocusWord().ReplaceAllString(text, "$1 $2")
	saysDefocus = rest != text
	if !strings.ContainsAny(strings.ToLower(rest), "0123456789p") {
		return math.NaN(), rest, saysDefocus
	}
	// In both patterns the groups are the sign, the digits and the unit, whose bounds are at[2:4], at[4:6] and at[6:8].
	signed := signedStep().FindAllStringSubmatchIndex(rest, -1)
	unsigned := unsignedStep().FindAllStringSubmatchIndex(rest, -1)
	for _, at := range append(signed, unsigned...) {
		sign := strings.ToLower(strings.Trim(rest[at[2]:at[3]], " _"))
		digits, end := rest[at[4]:at[5]], max(at[5], at[7])
		isPacked := len(digits) > 1 && strings.Trim(digits, "0123456789") == "" // as 15 is for 1.5
		if isPacked {
			digits = digits[:1] + "." + digits[1:]
		}
		size, isNumber := table.ParseNumber(strings.Replace(digits, "_", ".", 1))
		if !isNumber {
			size = 0 // plano
		}
		others := rest[:at[2]] + " " + rest[end:]
		isSpaced := at[2] == 0 || rest[at[2]-1] == ' '
		isWorded := sign == "m" || sign == "p" // M1 is also a month
		hasUnit := at[6] >= 0
		isPlain := len(digits) > 1 || size == 0 || hasUnit || strings.TrimSpace(others) == "" ||
			sign != "" && !isWorded && isSpaced
		if math.Mod(size, 0.25) != 0 || size > widestStep || unitOfTime().MatchString(rest[end:]) ||
			!saysDefocus && (!isPlain || isPacked) {
			continue
		}
		if sign != "" && sign != "+" && sign[0] != 'p' {
			size = 0 - size
		}
		return size, others, saysDefocus
	}
	return math.NaN(), rest, saysDefocus
}
