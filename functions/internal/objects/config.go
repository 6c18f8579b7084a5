package main

import (
	"context"
	"io"
	"path"
	"strings"

	"dqs/functions/internal/objects"
	"dqs/shared/kb"
)

const configFolder = "config/"

// readConfig finds config/<kb>.yaml by listing, because names ignore case and
// S3 does not: a drop in incoming/geo/ must not slip past config/Geo.yaml.
func (h *handler) readConfig(ctx context.Context, bucket, knowledgeBase string) (kb.Config, error) {
	const mostBytes = 1 << 20
	keys, err := h.files.Keys(ctx, bucket, configFolder)
	if err != nil {
		return kb.Config{}, err
	}
	var found string
	for _, key := range keys {
		extension := path.Ext(key)
		isYAML := strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
		if !isYAML || !kb.SameName(strings.TrimSuffix(path.Base(key), extension), knowledgeBase) {
			continue
		}
		if found != "" {
			return kb.Config{}, kb.Problemf(kb.BadSettings, "%s and %s are settings of the same knowledge base: delete one", found, key)
		}
		found = key
	}
	if found == "" {
		return kb.Config{}, nil
	}
	file, err := h.files.Open(ctx, objects.Object{Bucket: bucket, Key: found})
	if err != nil {
		return kb.Config{}, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, mostBytes+1))
	if err != nil {
		return kb.Config{}, err
	}
	if len(content) > mostBytes {
		return kb.Config{}, kb.Problemf(kb.BadSettings, "%s is larger than 1 MiB, which is the limit", found)
	}
	return kb.ParseConfig(found, content)
}
