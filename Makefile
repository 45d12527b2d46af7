export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS ?= linux-amd64 linux-arm64 windows-amd64 windows-arm64 darwin-amd64 darwin-arm64
FUZZTIME ?= 30s
KILLS ?= 1000

.PHONY: build test race demo dist fuzz simulate

build:
	go build -o arbiter ./cmd/arbiter

test:
	go test -timeout 30m ./...

# The daemon and the desk under the race detector, which needs a C compiler.
race:
	CGO_ENABLED=1 go test -race -timeout 30m ./internal/desk ./internal/desk/publish ./internal/desk/notify ./internal/web ./internal/demo ./cmd/arbiter

demo: build
	./arbiter demo --once

dist:
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		case $$platform in windows-*) file=arbiter-$$platform.exe;; *) file=arbiter-$$platform;; esac; \
		echo dist/$$file; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} \
			go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/$$file ./cmd/arbiter; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) arbiter-* >SHA256SUMS

# Go fuzzes one target at a time. A failing input is saved in its package's testdata/fuzz.
fuzz:
	@failed=0; for found in $$(grep -rEo --include='*_test.go' '^func Fuzz[A-Za-z0-9_]+' . | sed 's/func //'); do \
		echo "== $$found"; \
		go test "$$(dirname "$${found%:*}")" -run '^$$' -fuzz "^$${found#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s || failed=1; \
	done; exit $$failed

simulate:
	go test ./internal/endtoend -run Simulation -count 1 -v -timeout 0 -parallel 10 -kills $(KILLS)
