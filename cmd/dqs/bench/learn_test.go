//go:build bench

package bench

import (
	"fmt"
	"testing"

	"dqs/shared/testkit"
)

func BenchmarkLearningAndVerifying(b *testing.B) {
	const rows, distinct = 5 * million, 50_000
	random := seeded()
	results := writeLines(b, "Id,C_Source,C_Output,C_Reason,C_Confidence,C_Status,Record Status\n", rows, func(i int) string {
		value := random.IntN(distinct)
		output, status := value, [10]string{"Correct", "Correct", "Correct", "Correct", "Correct", "Correct", "Corrected", "Corrected", "Invalid", "New"}[value%10]
		if status == "Corrected" {
			output -= value % 10
		}
		return fmt.Sprintf("%d,%s,%s,Domain value,1.0000000,%s,%[4]s", i, name(value), name(output), status)
	})
	store := testkit.SQLite(b)
	learning := importInto(b, store, results, "--cleansed", "C").saying(b, "45000 added")
	verifying := run(b, binary, "verify", results, "--kb", "K", "--map", "C=D", "--strict", "--store", store).saying(b, "%d the same", rows)
	compare(b, learning, verifying, "verify")
	b.ReportMetric(verifying.megabytes, "MB-verify")
}
