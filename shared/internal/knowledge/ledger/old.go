package ledger

import (
	"regexp"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Releases of schemas 1 and 2 stored only sentences. This file is the one place that reads such sentences back.

const oldQuoted = `("(?:[^"\\]|\\.)*")…?`

var (
	oldEdit = regexp.MustCompile(`^value (\w+) ` + oldQuoted +
		`(?: (?:as a synonym of|into|to) ` + oldQuoted + `| as (\w+))?(?:, and (\d+) more edits?)?$`)
	oldDomainChange = regexp.MustCompile(`^domain \w+ ` + oldQuoted + `(?: to ` + oldQuoted + `)?$`)
	oldRejects      = regexp.MustCompile(`\.rejected-([0-9a-f]{20})`)
	oldPolicyNote   = regexp.MustCompile(`^policy \S+ of import \S+$`)
	oldRollbackNote = regexp.MustCompile(`^rollback to version (\d+)(?s:: (.*))?$`)
)

func unquoted(quoted string) string {
	value, _ := strconv.Unquote(quoted) // "" for a part that is absent
	return value
}

func numberIn(digits string) int {
	number, _ := strconv.Atoi(digits) // 0 for a part that is absent
	return number
}

func detailsOfOldEntry(e Entry) Details {
	d := Details{Failure: problem.Verbatim(strings.TrimPrefix(e.Error, e.Source+": "))}
	for _, warning := range e.Warnings.List() {
		d.Warnings = append(d.Warnings, problem.Verbatim(warning))
	}
	switch e.Mode {
	case kb.Edit:
		if parts := oldEdit.FindStringSubmatch(e.Source); parts != nil {
			kind := map[string]kb.Type{"Error": kb.Error, "Invalid": kb.Invalid}[parts[4]]
			d.Edit = Edit{parts[1], unquoted(parts[2]), unquoted(parts[3]), kind, numberIn(parts[5])}
		}
	case kb.Rename, kb.Drop:
		if parts := oldDomainChange.FindStringSubmatch(e.Source); parts != nil {
			d.Subject, d.NewName = unquoted(parts[1]), unquoted(parts[2])
		}
	case kb.Rollback:
		d.Version = numberIn(strings.TrimPrefix(e.Source, "version "))
	case kb.Load, kb.Define:
		d.Subject = e.Source
	default:
		d.File, d.RejectsOf = oldFile(e.Source)
	}
	return d
}

func oldFile(source string) (original, rejectsOf string) {
	if source == "-" {
		return "", ""
	}
	name := source[strings.LastIndexAny(source, `/\`)+1:]
	if ids := oldRejects.FindAllStringSubmatchIndex(name, -1); ids != nil {
		last := ids[len(ids)-1]
		return name[:ids[0][0]], name[last[2]:last[3]]
	}
	return name, ""
}

// FirstRejecter returns Fixes, whichever release has written the entry.
func (e Entry) FirstRejecter() string {
	if e.Details != "" {
		return e.Fixes
	}
	if first := oldRejects.FindStringSubmatch(e.Source); first != nil {
		return first[1]
	}
	return ""
}

func detailsOfOldNote(note string) VersionDetails {
	switch rollback := oldRollbackNote.FindStringSubmatch(note); {
	case rollback != nil:
		return VersionDetails{Restores: numberIn(rollback[1]), Note: rollback[2]}
	case oldPolicyNote.MatchString(note):
		return VersionDetails{IsAutomatic: true}
	case note == "publish task":
		return VersionDetails{}
	}
	return VersionDetails{Note: note}
}
