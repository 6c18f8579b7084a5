package importer

import (
	"encoding/binary"

	"dqs/shared/internal/problem"
)

// rowFlaw is why a row is rejected, whatever the other rows say. The zero value is no flaw.
type rowFlaw struct {
	column  int // the one at fault, or unmapped, or rejects.Misplaced
	message problem.Message
}

func flawIn(column int, message problem.Message) rowFlaw { return rowFlaw{column, message} }

func (f rowFlaw) exists() bool { return f.message != nil }

// note packs the flaw, to be spooled with its row.
func (f rowFlaw) note() string {
	if !f.exists() {
		return ""
	}
	const usualSize = 128
	packed := binary.BigEndian.AppendUint16(make([]byte, 0, usualSize), uint16(f.column))
	return string(f.message.Pack(packed))
}

// flawOfNote unpacks a note. It reuses room as the message's buffer if the message fits.
func flawOfNote(note string, room problem.Message) rowFlaw {
	if note == "" {
		return rowFlaw{}
	}
	return rowFlaw{int(int16(binary.BigEndian.Uint16([]byte(note[:2])))), problem.Unpack(room[:0], note[2:])}
}
