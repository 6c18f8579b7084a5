package console

import "dqs/shared/internal/steward/job"

// purpose introduces work that starts with nothing but a file.
type purpose struct {
	Title, Lead string
	work        func(first job.Input, second job.File) job.FileWork
}

var (
	cleansing = purpose{
		"Cleanse a file",
		"Check its columns against your domains, learn from what is new, and download it with the corrections.",
		func(in job.Input, _ job.File) job.FileWork { return &job.Cleanse{Input: in} },
	}
	matching = purpose{
		"Find duplicates",
		"Find the rows that are the same thing, in one file or between two. " +
			"Look through the groups, and download the file with them, or without its duplicates.",
		func(in job.Input, second job.File) job.FileWork { return &job.Match{Input: in, With: second} },
	}
	discovering = purpose{
		"Discover values",
		"Make a list from a messy column: its spellings are grouped, and you say which become values and synonyms.",
		func(in job.Input, _ job.File) job.FileWork { return &job.Discover{Input: in} },
	}
)

func (p purpose) show(v *visit) error {
	if err := v.allowUploads(); err != nil {
		return err
	}
	return render(v, "upload", p.Title, p)
}

func (p purpose) take(v *visit) error {
	var second job.File
	file, err := v.uploaded("file")
	if err == nil && v.ticked("with.id") {
		second, err = v.uploaded("with")
	}
	if err != nil {
		return v.retry(err, func() error { return p.show(v) })
	}
	return v.startJob(v.base.Name, job.LookFor(p.work(job.Input{File: file}, second)))
}
