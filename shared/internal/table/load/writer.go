package load

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/exact"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Sink returns what stages the table's rows. It can be started once, and not while another of the load's is open.
func (t *Table) Sink(ctx context.Context) table.Sink {
	return func(header []string, types []table.ColumnType) (_ table.Writer, err error) {
		t.header, t.types = header, types
		w := &writer{Table: t, ctx: ctx, values: make([]driver.Value, len(header))}
		if t.before.earlier != nil {
			return w, t.checkIsSame(t.before.earlier)
		}
		if t.columns, err = t.plan(t.before.existing); err != nil {
			return nil, err
		}
		for i, c := range t.columns {
			w.converters = append(w.converters, t.load.dialect.converter(table.TypeAt(types, i), c))
		}
		w.stager, err = t.load.dialect.stage(ctx, t.load.connection.Conn, t)
		return w, t.load.connection.Explain(ctx, err)
	}
}

type writer struct {
	*Table
	ctx        context.Context
	stager     stager // nil if an earlier call has written the rows
	converters []exact.Converter
	values     []driver.Value
}

var errNullInRequired = errors.New("is missing, and the column does not allow NULL")

func (w *writer) Write(row *table.Row) (err error) {
	if w.rows++; w.stager == nil {
		return nil
	}
	for i, convert := range w.converters {
		w.values[i], err = convert(row.Cell(i), row.Kind(i))
		if err == nil && w.values[i] == nil && w.columns[i].IsRequired {
			err = errNullInRequired
		}
		if err != nil {
			return w.unfit(w.rows, i, row.Cell(i), err)
		}
	}
	return w.load.connection.Explain(w.ctx, w.stager.add(w.ctx, w.rows, w.values))
}

func (w *writer) Close() (err error) {
	if w.stager != nil {
		if err = w.stager.finish(w.ctx); err == nil {
			err = w.foreseeShrink(w.ctx)
		}
		err = w.load.connection.Explain(w.ctx, err)
	}
	w.isComplete = err == nil
	return err
}

func (t *Table) unfit(row, column int, cell string, why error) error {
	value := problem.Say("the value %s", text.Quote(cell))
	if errors.Is(why, errNullInRequired) {
		value = problem.Say("the value")
	}
	return problem.New(kb.Refused, problem.UnfitForTable,
		"row %d does not fit the column %s (%s) of the table %s, so nothing was written: %s %s",
		row, text.Quote(t.header[column]), cmp.Or(t.columns[column].Native.Declaration, "no type"), t.name,
		value, why)
}
