package objects

import (
	"context"
	"io"

	"dqs/shared/kb"
)

const configFolder = "config/"

// Config finds config/<kb>.yaml by listing, because names ignore case and
// S3 does not: a drop in incoming/geo/ must not slip past config/Geo.yaml.
func (c *Client) Config(ctx context.Context, bucket, knowledgeBase string) (kb.Config, error) {
	const mostBytes = 1 << 20
	keys, err := c.Keys(ctx, bucket, configFolder)
	if err != nil {
		return kb.Config{}, err
	}
	found, err := kb.ConfigAmong(keys, knowledgeBase)
	if found == "" {
		return kb.Config{}, err
	}
	file, err := c.Open(ctx, Object{Bucket: bucket, Key: found})
	if err != nil {
		return kb.Config{}, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, mostBytes+1))
	if err != nil {
		return kb.Config{}, err
	}
	if len(content) > mostBytes {
		return kb.Config{}, kb.WithReason("bad-settings-file", kb.Problemf(kb.BadSettings,
			"%s is larger than 1 MiB, which is the limit", found))
	}
	return kb.ParseConfig(found, content)
}
