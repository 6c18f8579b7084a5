package job

// Kinds names each kind of work.
func Kinds() (names []string) {
	for _, work := range kinds() {
		names = append(names, work.kind())
	}
	return names
}
