# The front door. CMake does the building: see CMakePresets.json.

.PHONY: all program editor deps demo web test fuzz format lint reference pictures bench clean
.NOTPARALLEL:

# With the editor, where the tools that build it are installed.
all:
	@if command -v emcmake >/dev/null && command -v npm >/dev/null; \
	then $(MAKE) --no-print-directory editor; else $(MAKE) --no-print-directory program; fi

editor: web/node_modules
	@scripts/install-packages build web
	@node web/editor/build.js
	@$(MAKE) --no-print-directory program

program:
	@cmake --preset release --log-level=WARNING >/dev/null || \
	    { echo "If something is missing, 'make deps' installs it." >&2; exit 1; }
	@cmake --build --preset release

deps:
	@scripts/install-packages build web

# Does not install the editor's tools, which are a large download.
demo:
	@scripts/install-packages build
	@$(MAKE) --no-print-directory all
	@mkdir -p out
	build/flarewick render examples/explosion/explosion.flwk -o out/explosion.gif

# The npm package, in web/dist.
web: web/node_modules
	@scripts/install-packages web
	@cd web && node build.js

web/node_modules: web/package-lock.json
	@scripts/install-packages web
	@cd web && npm ci --no-audit --no-fund --loglevel error
	@touch $@

test: lint
	@scripts/install-packages web browser fuzz
	@scripts/run-tests

# FOR=600 gives each fuzzer so many seconds. ONLY=word keeps those whose names hold the word.
fuzz:
	@scripts/install-packages build test fuzz
	@scripts/fuzz '$(or $(FOR),60)' '$(ONLY)'

format: web/node_modules
	@scripts/install-packages lint
	@scripts/lint --format

lint: web/node_modules
	@scripts/install-packages build lint test
	@scripts/lint

# Rewrites docs/reference.md from the engine's tables.
reference:
	@scripts/install-packages build test
	@cmake --preset tests --log-level=WARNING >/dev/null
	@cmake --build --preset tests --target docs_reference
	@FLWK_WRITE_REFERENCE=1 build/tests/docs/docs_reference

# Draws docs/images, and rewrites the gallery from examples/.
pictures: deps all
	@scripts/draw-pictures

bench/node_modules: bench/package-lock.json
	@cd bench && npm ci --no-audit --no-fund --loglevel error
	@touch $@

# ONLY=word keeps the rows whose names hold the word.
bench: editor web bench/node_modules
	@scripts/install-packages bench browser
	@cmake --build --preset release --target flarewick_bench
	@bench/run '$(ONLY)'

clean:
	rm -rf build out web/dist web/editor/dist
