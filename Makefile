export CGO_ENABLED := 0

.PHONY: build test demo

build:
	go build -o arbiter ./cmd/arbiter

test:
	go test ./...

demo: build
	./arbiter demo --once
