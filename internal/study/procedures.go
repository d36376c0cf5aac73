package study

import (
	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/multitest"
	"iolbench/stats/resample"
)

// procedureWords says what each adjustment does, and whose it is.
var procedureWords = map[multitest.Procedure]struct {
	words  string
	source page.Source
}{
	multitest.None:       {words: "not adjusted further"},
	multitest.Bonferroni: {words: "adjusted by Bonferroni's method"},
	multitest.Holm: {
		words: "adjusted by Holm's step-down procedure",
		source: page.Source{
			Citation: "Holm 1979",
			Reference: "Holm S. A simple sequentially rejective multiple test procedure. " +
				"Scand J Stat 1979;6:65-70.",
		},
	},
	multitest.Hochberg: {
		words: "adjusted by Hochberg's step-up procedure",
		source: page.Source{
			Citation: "Hochberg 1988",
			Reference: "Hochberg Y. A sharper Bonferroni procedure for multiple tests of " +
				"significance. Biometrika 1988;75:800-802.",
		},
	},
	multitest.Hommel: {
		words: "adjusted by Hommel's procedure",
		source: page.Source{
			Citation: "Hommel 1988",
			Reference: "Hommel G. A stagewise rejective multiple test procedure based on a " +
				"modified Bonferroni test. Biometrika 1988;75:383-386.",
		},
	},
	multitest.BH: {
		words: "adjusted for the false discovery rate",
		source: page.Source{
			Citation: "Benjamini and Hochberg 1995",
			Reference: "Benjamini Y, Hochberg Y. Controlling the false discovery rate: a practical " +
				"and powerful approach to multiple testing. J R Stat Soc B 1995;57:289-300.",
		},
	},
	multitest.BY: {
		words: "adjusted for the false discovery rate under any dependence",
		source: page.Source{
			Citation: "Benjamini and Yekutieli 2001",
			Reference: "Benjamini Y, Yekutieli D. The control of the false discovery rate in " +
				"multiple testing under dependency. Ann Stat 2001;29:1165-1188.",
		},
	},
	multitest.BKY: {
		words: "adjusted for the false discovery rate in two stages",
		source: page.Source{
			Citation: "Benjamini et al. 2006",
			Reference: "Benjamini Y, Krieger AM, Yekutieli D. Adaptive linear step-up procedures " +
				"that control the false discovery rate. Biometrika 2006;93:491-507.",
		},
	},
	multitest.RomanoWolf: {
		words: "adjusted by the Romano-Wolf step-down",
		source: page.Source{
			Citation: "Romano and Wolf 2005",
			Reference: "Romano JP, Wolf M. Exact and approximate stepdown methods for multiple " +
				"hypothesis testing. J Am Stat Assoc 2005;100:94-108.",
		},
	},
}

// AdjustedBy completes "the p-values were ...", and cites the procedure's source.
func AdjustedBy(text *page.Prose, procedure multitest.Procedure) string {
	entry := procedureWords[procedure]
	if entry.source == (page.Source{}) {
		return entry.words
	}
	return entry.words + " (" + text.Cite(entry.source) + ")"
}

// SayBlocks says how so many patients were resampled, if that was in blocks.
func SayBlocks(text *page.Prose, patients int) {
	if most := say.Count(resample.MostBlocks); patients > resample.MostBlocks {
		text.Say("Wherever more than %s patients were resampled, they were dealt at random "+
			"into %s blocks, and the blocks were drawn whole.", most, most)
	}
}
