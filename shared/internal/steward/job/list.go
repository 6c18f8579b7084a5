package job

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"dqs/shared/kb"
)

// List is a result that may be too long for memory.
// It is kept in several files, so that a page reads only its own part.
type List[T any] struct {
	Key    string `json:"key"`
	Len    int    `json:"len"`
	Starts []int  `json:"starts"` // the first item of each file
}

func (l List[T]) keyOf(part int) string { return l.Key + "-" + strconv.Itoa(part) + ".gob" }

// From yields the items starting at index first, counted from 0.
func (l List[T]) From(ctx context.Context, files Files, first int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		after, _ := slices.BinarySearch(l.Starts, first+1)
		for part := max(after-1, 0); part < len(l.Starts) && first < l.Len; part++ {
			items, err := l.read(ctx, files, part)
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, item := range items[max(0, first-l.Starts[part]):] {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

// Page returns up to so many items, from that one on.
func (l List[T]) Page(ctx context.Context, files Files, first, most int) (items []T, err error) {
	for item, err := range l.From(ctx, files, first) {
		if err != nil {
			return nil, err
		}
		if items = append(items, item); len(items) >= most {
			break
		}
	}
	return items, nil
}

func (l List[T]) read(ctx context.Context, files Files, part int) (items []T, err error) {
	file, err := files.Open(ctx, l.keyOf(part))
	if kb.AsProblem(err) != nil {
		return nil, errExpired
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read from
	if err := gob.NewDecoder(file).Decode(&items); err != nil {
		return nil, fmt.Errorf("reading %s: %w", l.keyOf(part), err)
	}
	return items, nil
}

// listWriter makes a List.
type listWriter[T any] struct {
	files   Files
	list    List[T]
	waiting []T
	bytes   int
}

func newListWriter[T any](files Files, key string) *listWriter[T] {
	return &listWriter[T]{files: files, list: List[T]{Key: key}}
}

// add keeps an item, which takes about that many bytes.
func (w *listWriter[T]) add(ctx context.Context, item T, bytes int) error {
	// A part is read for every page, and written with a request of its own.
	const mostBytes, overhead = 1 << 20, 32
	w.waiting, w.bytes = append(w.waiting, item), w.bytes+bytes+overhead
	if w.bytes < mostBytes {
		return nil
	}
	return w.flush(ctx)
}

func (w *listWriter[T]) flush(ctx context.Context) error {
	if len(w.waiting) == 0 {
		return nil
	}
	key := w.list.keyOf(len(w.list.Starts))
	err := w.files.Put(ctx, key, func(out io.Writer) error { return gob.NewEncoder(out).Encode(w.waiting) })
	w.list.Starts, w.list.Len = append(w.list.Starts, w.list.Len), w.list.Len+len(w.waiting)
	w.waiting, w.bytes = w.waiting[:0], 0
	return err
}

func (w *listWriter[T]) finish(ctx context.Context) (List[T], error) {
	err := w.flush(ctx)
	return w.list, err
}

func sizeOf(cells []string) (bytes int) {
	for _, cell := range cells {
		bytes += len(cell) + 1
	}
	return bytes
}
