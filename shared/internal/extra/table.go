package extra

import (
	"context"

	"dqs/shared/internal/table"
)

// Table is what a run needs of a database's table.
type Table struct {
	Sink      func(context.Context) table.Sink
	IsWritten bool // by an earlier call with the same request id
}
