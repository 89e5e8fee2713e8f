# `make` alone builds the engine as OpenBench expects: make [EXE=name] [EVALFILE=net].
# CONTRIBUTING.md describes the other targets.

EXE ?= whiteout
PORT ?= 8080
# Another port, so that the offline copy that `make play` leaves in the browser does not hide a change.
DEV_PORT ?= 8090
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
WITH := scripts/with-tools.sh

.PHONY: engine pgo release site quick-site serve play dev pictures

engine:
	WHITEOUT_EVALFILE="$(abspath $(EVALFILE))" RUSTFLAGS="-Ctarget-cpu=native" \
		cargo build --release --target-dir target/native $(if $(TUNE),--features tune)
	cp target/native/release/whiteout$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"

pgo:
	WHITEOUT_EVALFILE="$(abspath $(EVALFILE))" scripts/build-native.sh "$(EXE:.exe=)$(SUFFIX)" host -Ctarget-cpu=native pgo

release:
	$(WITH) -- scripts/release.sh $(PLATFORMS)

site:
	scripts/build-site.sh release dist

quick-site:
	scripts/build-site.sh quick dist

serve:
	node scripts/serve.mjs dist $(PORT)

# Both servers send the isolation headers, so the single-threaded engine would never be loaded.
play:
	scripts/build-site.sh quick target/play mt
	node scripts/serve.mjs target/play $(PORT)

dev: export WHITEOUT_OFFLINE = no
dev: export WHITEOUT_ENGINES = mt
dev:
	scripts/build-site.sh quick target/dev mt
	$(WITH) fast-wasm-bindgen -- trunk serve --dist target/dev --port $(DEV_PORT)

pictures:
	$(WITH) test-packages -- scripts/with-chromium.sh node web/tests/pictures.mjs $(if $(DOCS_ONLY),--docs)

# The checks. Each stage also runs alone.

STAGES := lint-scripts lint-rust test-rust test-site
.PHONY: test lint $(STAGES) test-dist test-gpu build-tests native-engine
.NOTPARALLEL:

# The site that test-site builds: site, or quick-site.
SITE ?= site
TESTS ?= engine-wasm/tests/*.test.mjs web/tests/*.test.mjs
# No test program or test file may run for longer, so that a hang fails.
DEADLINE_S ?= 900
WORKSPACE := --locked --workspace --features whiteout-lab/deep
CARGO_TEST := cargo test $(WORKSPACE) --config 'target."cfg(all())".runner=["perl", "-e", "alarm $(DEADLINE_S); exec @ARGV"]'

test:
	scripts/test.sh

lint: lint-scripts lint-rust

lint-scripts:
	$(WITH) test-packages python-linters -- scripts/lint-scripts.sh

lint-rust:
	$(WITH) rust clippy -- scripts/lint-rust.sh

build-tests:
	$(WITH) -- $(CARGO_TEST) --no-run

test-rust:
	$(WITH) syzygy -- $(CARGO_TEST)
	$(WITH) syzygy -- $(CARGO_TEST) --test syzygy -- --ignored

# Not a stage, since PyTorch is a download of gigabytes.
test-gpu:
	cargo build --release -p whiteout-lab
	python3 -B -m pytest -p no:cacheprovider lab/gpu

test-site: $(SITE) test-dist

# Naming the tests reuses test-rust's build of it.
native-engine:
	$(WITH) -- cargo build $(WORKSPACE) --test uci

# Tests whatever dist/ holds against the native engine.
test-dist: native-engine
	$(WITH) test-packages -- scripts/with-browsers.sh node --test --test-concurrency=1 --test-timeout=$(DEADLINE_S)000 $(TESTS)
