// Package extra has the options that our own use cases pass to the released packages.
// They travel in a Slot of a request, so that nothing is added to what those packages promise.
package extra

// Slot is embedded in a public request, under a name that is not exported.
type Slot[T any] struct{ options *T }

func (s *Slot[T]) slot() *Slot[T] { return s }

// Holder is a pointer to a request that embeds a Slot.
type Holder[T any] interface{ slot() *Slot[T] }

// Put gives a request its options.
func Put[T any](request Holder[T], options T) { request.slot().options = &options }

// Of returns a request's options, or the zero value.
func Of[T any](request Holder[T]) (options T) {
	if given := request.slot().options; given != nil {
		return *given
	}
	return options
}

// Operation is for a request to publish, discard or roll back.
type Operation struct {
	ID string // see draft.Operation
}
