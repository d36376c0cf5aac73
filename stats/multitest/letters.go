package multitest

import "slices"

// Cliques groups n items for a compact letter display: two items share a group
// exactly when they do not differ. Groups come in order of their first item.
func Cliques(n int, differ func(a, b int) bool) [][]int {
	var groups [][]int
	together := make([]bool, n*n)
	for a := range n {
		for b := a; b < n; b++ {
			next := (b+1-a)%(n-a) + a // a itself comes last, and only if it is still alone
			if together[a*n+next] || next != a && differ(a, next) {
				continue
			}
			group := slices.Compact([]int{a, next})
			for c := range n {
				if !slices.ContainsFunc(group, func(member int) bool { return member == c || differ(member, c) }) {
					group = append(group, c)
				}
			}
			for _, i := range group {
				for _, j := range group {
					together[i*n+j] = true
				}
			}
			slices.Sort(group)
			groups = append(groups, group)
		}
	}
	slices.SortFunc(groups, slices.Compare)
	return groups
}
