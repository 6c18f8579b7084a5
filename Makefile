# ARCH must match the template's Architecture parameter: x86_64 or arm64.
ARCH ?= x86_64
# Outside the checkout, because sam build copies the tree once per function.
export DQS_TOOLS ?= $(HOME)/.cache/dqs-tools
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

GOARCH_x86_64 := amd64
GOARCH_arm64 := arm64
GO_BUILD := CGO_ENABLED=0 go build -trimpath
TAGS := e2e,bench,lint,browser
SAY_IF_NO_SERVER = @test -n "$$DQS_TEST_SQLSERVER" || echo "Skipped the SQL Server: DQS_TEST_SQLSERVER is not set."

.PHONY: build test race browser e2e local lint lint-go lint-api lint-deploy bench dist
.PHONY: build-ImportFunction build-PublishFunction build-CleanseFunction build-MatchFunction build-SnapshotFunction
.PHONY: build-BulkFunction build-ConsoleFunction build-ConsoleJobFunction build-SignInFunction build-ApiFunction

build:
	$(GO_BUILD) -o build/dqs ./cmd/dqs

# With a SQL server, two packages take longer than Go's own limit.
test:
	go vet ./...
	go test -timeout 60m ./...
	$(SAY_IF_NO_SERVER)

# The race detector needs a C compiler, so make test goes without it.
race:
	go test -race -timeout 30m ./shared/api ./shared/cleanse ./shared/match ./shared/importer ./shared/tables ./shared/console/... ./shared/internal/cleansing/memo ./shared/internal/parallel ./shared/internal/table/...
	go test -race -timeout 30m ./shared/contract -run 'Concurrent|Retried|ColdStarts|Dropped|Deadlock'

browser:
	@bash .ci/install-tools npm chromium
	go test -tags browser -count=1 -timeout 30m ./cmd/dqs/browser
	$(SAY_IF_NO_SERVER)

e2e:
	@bash .ci/install-tools conda readers powershell lambda npm chromium
	go test -tags e2e -count=1 -timeout 40m ./functions/e2e/...
	$(SAY_IF_NO_SERVER)

local:
	@bash .ci/install-tools conda lambda
	go build -o build/local ./functions/e2e/local
	exec build/local

lint: lint-go lint-api lint-deploy

# Each checkout has its own cache, because a cached finding keeps the path at which it was made.
# Once that checkout is deleted, the linter cannot see the finding's nolint comment, and reports it.
lint-go:
	@bash .ci/install-tools conda
	go vet -tags $(TAGS) ./...
	GOLANGCI_LINT_CACHE="$(DQS_TOOLS)/lint-cache$(CURDIR)" "$(DQS_TOOLS)/conda/bin/golangci-lint" run ./...

lint-api:
	@bash .ci/install-tools apidiff oasdiff npm
	PATH="$(DQS_TOOLS)/bin:$$PATH" bash .ci/check-api
	go test -tags lint -count=1 ./shared/api -run Description

lint-deploy:
	@bash .ci/install-tools conda npm
	"$(DQS_TOOLS)/npm/node_modules/.bin/asl-validator" --json-path functions/workflow.asl.json
	"$(DQS_TOOLS)/npm/node_modules/.bin/asl-validator" --json-path functions/bulk.asl.json
	go test -tags lint -count=1 ./functions/deploy

bench:
	@bash .ci/install-tools conda peers lambda sqlite
	PATH="$(DQS_TOOLS)/sqlite/bin:$(DQS_TOOLS)/conda/bin:$$PATH" \
		go test -tags bench -run '^$$' -bench . -benchtime 1x -timeout 120m ./cmd/dqs/bench
	go test -run '^$$' -bench . ./shared/internal/cleansing/similar ./shared/internal/text ./shared/internal/table/xlsx
	go test -tags e2e -run '^$$' -bench . -benchtime 1x ./functions/e2e
	$(SAY_IF_NO_SERVER)

dist:
	MAKE="$(MAKE)" bash .ci/dist "$(VERSION)"

# sam build calls these by the functions' logical ids, in a copy without .git.
build-ImportFunction:
	$(call build_function,import)

build-PublishFunction:
	$(call build_function,publish)

build-CleanseFunction:
	$(call build_function,cleanse)

build-MatchFunction:
	$(call build_function,match)

build-BulkFunction:
	$(call build_function,bulk)

build-SnapshotFunction:
	$(call build_function,snapshot)

build-ConsoleFunction:
	$(call build_function,console)

build-ConsoleJobFunction:
	$(call build_function,consolejob)

build-SignInFunction:
	$(call build_function,signin)

build-ApiFunction:
	$(call build_function,api)

define build_function
	$(if $(ARTIFACTS_DIR),,$(error set ARTIFACTS_DIR to the folder for the bootstrap file))
	$(if $(GOARCH_$(ARCH)),,$(error ARCH must be x86_64 or arm64, not "$(ARCH)"))
	GOOS=linux GOARCH=$(GOARCH_$(ARCH)) $(GO_BUILD) -buildvcs=false -tags lambda.norpc -ldflags '-s -w' \
		-o "$(ARTIFACTS_DIR)/bootstrap" ./functions/$(1)
	$(if $(wildcard functions/certs/*.pem),install -m 644 functions/certs/*.pem "$(ARTIFACTS_DIR)",@echo "No CA is packed: functions/certs/ has no .pem file.")
endef
