package job

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/linkage"
)

// review is what a person has made of a Match's clusters, by their number.
type review map[int]reviewedCluster

type reviewedCluster struct {
	TakenOut []linkage.Row
	// These say by how much that changes the counts.
	Groups, Matched, Doubtful int
}

const reviewRecord = "review.json"

// Groups are a page of a Match's clusters, as they stand after the review so far.
type Groups struct {
	Clusters [][]Placed // as they were found, each with its first row first
	Shown    int        // the rows that count as this page's
	// These count all pages, and are what the download has.
	Groups, Matched, Doubtful, TakenOut int
}

// Placed is a row, and where it now stands.
type Placed struct {
	Member
	linkage.Link
	Size       int // of its group
	IsTakenOut bool
	Conflicts  []int // the compared columns in which it clearly disagrees with its group
}

// Groups returns the page that starts with the member at index first.
func (m Manager) Groups(ctx context.Context, j Job, matching *Match, first int) (Groups, error) {
	reviewed, _, err := load[review](ctx, m, keyOf(j.ID, reviewRecord))
	if err != nil {
		return Groups{}, err
	}
	found := matching.Result.Account
	page := Groups{Groups: found.Clusters, Matched: found.Matched, Doubtful: found.Doubtful}
	for _, cluster := range reviewed {
		page.Groups += cluster.Groups
		page.Matched += cluster.Matched
		page.Doubtful += cluster.Doubtful
		page.TakenOut += len(cluster.TakenOut)
	}
	members, clusters, err := m.pageOf(ctx, matching, first)
	for i, cluster := range clusters {
		page.Shown += len(members[i])
		page.Clusters = append(page.Clusters, place(members[i], cluster, reviewed[members[i][0].Cluster].TakenOut))
	}
	return page, err
}

// pageOf splits a cluster across pages only if the cluster is very large.
func (m Manager) pageOf(
	ctx context.Context,
	matching *Match,
	first int,
) (members [][]Member, clusters []linkage.Kept, err error) {
	const usualRows, usualBytes, stretch = 100, 30_000, 3
	rows, bytes := 0, 0
	for member, err := range matching.Result.Members.From(ctx, m, first) {
		if err != nil {
			return nil, nil, err
		}
		startsCluster := rows == 0 || member.Cluster != members[len(members)-1][0].Cluster
		isFull := rows >= usualRows || bytes >= usualBytes
		if isFull && startsCluster || rows >= stretch*usualRows || bytes >= stretch*usualBytes {
			break
		}
		if startsCluster {
			members = append(members, nil)
		}
		members[len(members)-1] = append(members[len(members)-1], member)
		rows, bytes = rows+1, bytes+sizeOf(member.Cells)
	}
	if len(members) > 0 {
		clusters, err = matching.Result.Clusters.Page(ctx, m, members[0][0].Cluster, len(members))
	}
	return members, clusters, err
}

func place(members []Member, cluster linkage.Kept, takenOut []linkage.Row) (placed []Placed) {
	links, conflicts := cluster.Without(takenOut)
	sizes := sizesOf(links)
	for _, member := range members {
		at, _ := slices.BinarySearch(cluster.Rows, member.Row)
		placed = append(placed, Placed{
			member, links[at], sizes[links[at].Pivot], slices.Contains(takenOut, member.Row), conflicts[at],
		})
	}
	return placed
}

// sizesOf counts rows by their pivot.
func sizesOf(links []linkage.Link) map[linkage.Row]int {
	sizes := map[linkage.Row]int{}
	for _, link := range links {
		sizes[link.Pivot]++
	}
	return sizes
}

// TakeOut records which rows of a page do not belong, and returns all that have been taken out so far.
func (m Manager) TakeOut(
	ctx context.Context,
	j Job,
	matching *Match,
	first int,
	ticked []linkage.Row,
) (all []linkage.Row, err error) {
	members, clusters, err := m.pageOf(ctx, matching, first)
	if err != nil {
		return nil, err
	}
	reviewed := review{}
	if earlier, found, err := load[review](ctx, m, keyOf(j.ID, reviewRecord)); err != nil {
		return nil, err
	} else if found {
		reviewed = earlier
	}
	for i, cluster := range clusters {
		number := members[i][0].Cluster
		takenOut := reviewed[number].TakenOut
		for _, member := range members[i] {
			takenOut = slices.DeleteFunc(takenOut, func(row linkage.Row) bool { return row == member.Row })
			if slices.Contains(ticked, member.Row) {
				takenOut = append(takenOut, member.Row)
			}
		}
		if delete(reviewed, number); len(takenOut) > 0 {
			reviewed[number] = without(cluster, takenOut)
		}
	}
	for _, cluster := range reviewed {
		all = append(all, cluster.TakenOut...)
	}
	slices.Sort(all)
	return all, save(ctx, m, keyOf(j.ID, reviewRecord), reviewed)
}

func without(cluster linkage.Kept, takenOut []linkage.Row) reviewedCluster {
	reviewed := reviewedCluster{TakenOut: takenOut, Groups: -1, Matched: -len(cluster.Rows)}
	links, conflicts := cluster.Without(takenOut)
	reviewed.Doubtful = countDoubtful(links, conflicts) - countDoubtful(cluster.Without(nil))
	for _, size := range sizesOf(links) {
		if size > 1 {
			reviewed.Groups++
			reviewed.Matched += size
		}
	}
	return reviewed
}

func countDoubtful(links []linkage.Link, conflicts [][]int) int {
	isDoubtful := map[linkage.Row]bool{}
	for i, link := range links {
		if len(conflicts[i]) > 0 {
			isDoubtful[link.Pivot] = true
		}
	}
	return len(isDoubtful)
}
