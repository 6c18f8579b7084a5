//go:build lint

package deploy

import (
	"dqs/shared/testkit"
	"os/exec"
	"testing"
)

// python runs with no way to an AWS account: linting needs none.
func python(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), testkit.Tool(t, "conda/bin/python"), args...)
	command.Env = []string{
		"HOME=" + t.TempDir(), "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_DEFAULT_REGION=" + region,
		"AWS_EC2_METADATA_DISABLED=true", "AWS_ENDPOINT_URL=http://127.0.0.1:1",
	}
	return command
}
