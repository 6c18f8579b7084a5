package store

// Handle is embedded in a public type. Our own packages then reach the store
// behind that type, and nothing is added to what it exports.
type Handle struct{ store *Store }

// NewHandle wraps a store.
func NewHandle(s *Store) Handle { return Handle{s} }

func (h Handle) behind() *Store { return h.store }

// Behind returns the store of a type that embeds a Handle.
func Behind(public interface{ behind() *Store }) *Store { return public.behind() }
