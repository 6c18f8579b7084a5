// Package memo remembers short answers for many goroutines at once, with no lock.
// A key and its answer lie side by side, so that finding one costs two reads from memory.
package memo

import (
	"hash/maphash"
	"sync/atomic"
	"unsafe"
)

// The limits. Once a Memo is full it keeps what it has.
const (
	LongestKey    = 1<<8 - 1
	LongestAnswer = 1<<16 - 1

	slots      = 1 << 20
	mostKeys   = slots / 2
	arenaBytes = 32 << 20
	headBytes  = 3 // of an entry: the lengths of its key and its answer
)

// Key is a text, and a small number that tells its uses apart.
type Key struct {
	Text string
	Use  uint16
}

// Memo maps keys to answers that are not empty.
type Memo struct {
	seed  maphash.Seed
	slots []atomic.Uint64 // the top of a key's hash, and where its entry is; 0 if free
	arena []byte          // an entry never changes once a slot points to it
	used  atomic.Int64
	keys  atomic.Int64
}

// New returns an empty Memo. Its memory is taken only as it is used.
func New() *Memo {
	m := &Memo{seed: maphash.MakeSeed(), slots: make([]atomic.Uint64, slots), arena: make([]byte, arenaBytes)}
	m.used.Store(1) // so that no slot in use is 0
	return m
}

const offsetMask = 1<<32 - 1

// FindAll puts each key's answer in answers, or "". It goes over the keys in
// several short loops, in which the processor can wait for many reads at once.
func (m *Memo) FindAll(keys []Key, answers []string) {
	const atOnce = 64
	var hashes, found [atOnce]uint64
	var lengths [atOnce]byte
	for ; len(keys) > 0; keys, answers = keys[min(atOnce, len(keys)):], answers[min(atOnce, len(keys)):] {
		few := keys[:min(atOnce, len(keys))]
		for i, key := range few {
			hashes[i] = m.hash(key)
		}
		for i := range few {
			found[i] = m.slots[hashes[i]%slots].Load()
		}
		for i := range few {
			lengths[i] = m.arena[found[i]&offsetMask]
		}
		for i, key := range few {
			answers[i] = ""
			if int(lengths[i]) == len(key.Text) {
				answers[i] = m.answerAt(found[i], hashes[i], key)
			}
			if answers[i] == "" && found[i] != 0 {
				answers[i] = m.search(hashes[i], key)
			}
		}
	}
}

// hash gives different top bits for two uses of the same text, so an entry need not store the use.
func (m *Memo) hash(key Key) uint64 {
	const inBothHalves = 1<<32 | 0x9e37
	return maphash.String(m.seed, key.Text) ^ uint64(key.Use)*inBothHalves
}

// Find returns a key's answer, or "".
func (m *Memo) Find(key Key) string { return m.search(m.hash(key), key) }

func (m *Memo) search(hash uint64, key Key) string {
	for at := hash; ; at++ {
		slot := m.slots[at%slots].Load()
		if answer := m.answerAt(slot, hash, key); answer != "" || slot == 0 {
			return answer
		}
	}
}

func (m *Memo) answerAt(slot, hash uint64, key Key) string {
	if slot == 0 || (slot^hash)&^offsetMask != 0 {
		return ""
	}
	entry := m.arena[slot&offsetMask:]
	keyEnd := headBytes + int(entry[0])
	if string(entry[headBytes:keyEnd]) != key.Text {
		return ""
	}
	return unsafe.String(&entry[keyEnd], int(entry[1])<<8|int(entry[2])) //nolint:gosec // these bytes never change
}

// IsFull reports whether Add would do nothing.
func (m *Memo) IsFull() bool { return m.keys.Load() >= mostKeys || m.used.Load() >= arenaBytes }

// Add stores an answer and returns it, or returns "" if there is no room. A key must always be given the same answer.
func (m *Memo) Add(key Key, answer []byte) string {
	if len(key.Text) > LongestKey || len(answer) > LongestAnswer || m.keys.Add(1) > mostKeys {
		return ""
	}
	size := int64(headBytes + len(key.Text) + len(answer))
	end := m.used.Add(size)
	if end > arenaBytes {
		return ""
	}
	entry := m.arena[end-size : end]
	entry[0], entry[1], entry[2] = byte(len(key.Text)), byte(len(answer)>>8), byte(len(answer))
	copy(entry[headBytes:], key.Text)
	copy(entry[headBytes+len(key.Text):], answer)
	hash := m.hash(key)
	slot := hash&^offsetMask | uint64(end-size)
	for at := hash; !m.slots[at%slots].CompareAndSwap(0, slot); {
		at++
	}
	return m.answerAt(slot, hash, key)
}
