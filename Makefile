# The front door. CMake does the building: see CMakePresets.json.

.PHONY: all deps demo test format lint reference bench clean
.NOTPARALLEL:

all:
	@cmake --preset release --log-level=WARNING >/dev/null || \
	    { echo "If something is missing, 'make deps' installs it." >&2; exit 1; }
	@cmake --build --preset release

deps:
	@scripts/install-packages build

demo: deps all
	@mkdir -p out
	build/flarewick render examples/explosion/explosion.flwk -o out/explosion.gif

test: lint
	@scripts/run-tests

format:
	@scripts/install-packages lint
	@scripts/lint --format

lint:
	@scripts/install-packages build lint test
	@scripts/lint

# Rewrites docs/reference.md from the engine's tables.
reference:
	@scripts/install-packages build test
	@cmake --preset tests --log-level=WARNING >/dev/null
	@cmake --build --preset tests --target docs_reference
	@FLWK_WRITE_REFERENCE=1 build/tests/docs/docs_reference

# ONLY=word keeps the rows whose names hold the word.
bench:
	@scripts/install-packages build bench
	@$(MAKE) --no-print-directory all
	@cmake --build --preset release --target flarewick_bench
	@bench/run '$(ONLY)'

clean:
	rm -rf build out
