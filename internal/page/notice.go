package page

// Topic is what a notice is about.
type Topic uint8

// The topics.
const (
	Reading    Topic = iota // how a file was read
	LeftOut                 // rows that are out, which a page's basis also counts
	BadCells                // unusable cells in rows that are still used
	Caveat                  // something in the analysis that a reader should weigh
	OtherStudy              // another kind of study that the same files hold
	Saved                   // a file was written
)

// Notice is something that a reader should know about the data, whatever the view.
type Notice struct {
	Topic Topic
	Text  string // whole sentences
}

// NoticeTexts returns the text of each notice.
func NoticeTexts(notices []Notice) []string {
	texts := make([]string, len(notices))
	for i, notice := range notices {
		texts[i] = notice.Text
	}
	return texts
}
