# `make` alone builds the engine as OpenBench expects: make [EXE=name] [EVALFILE=net].

EXE ?= whiteout
PORT ?= 8080
# Another port, so that the offline copy that `make play` leaves in the browser does not hide a change.
DEV_PORT ?= 8090
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TOOLS := scripts/with-tools.sh
WASM := --target wasm32-unknown-unknown

.PHONY: engine pgo release site quick-site play dev test lint

engine:
	WHITEOUT_EVALFILE="$(abspath $(EVALFILE))" RUSTFLAGS="-Ctarget-cpu=native" \
		cargo build --release --target-dir target/native $(if $(TUNE),--features tune)
	cp target/native/release/whiteout$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"

pgo:
	WHITEOUT_EVALFILE="$(abspath $(EVALFILE))" scripts/build-native.sh "$(EXE:.exe=)$(SUFFIX)" host -Ctarget-cpu=native pgo

release:
	$(TOOLS) scripts/release.sh $(PLATFORMS)

site:
	$(TOOLS) trunk build --release

quick-site:
	$(TOOLS) trunk build

dev:
	WHITEOUT_OFFLINE=no $(TOOLS) trunk serve --dist target/dev-site --port $(DEV_PORT)

play: site
	node scripts/serve.mjs dist $(PORT)

lint:
	$(TOOLS) cargo fmt --all --check
	$(TOOLS) cargo clippy --locked --workspace --all-targets --features whiteout/tune,whiteout-lab/deep -- -D warnings
	$(TOOLS) cargo clippy --locked -p whiteout -- -D warnings
	$(TOOLS) cargo clippy --locked -p whiteout-lab -- -D warnings
	$(TOOLS) cargo clippy --locked -p whiteout-web $(WASM) -- -D warnings
	RUSTFLAGS="-Ctarget-feature=+simd128" $(TOOLS) cargo clippy --locked -p whiteout-wasm $(WASM) --target-dir target/st -- -D warnings
	$(TOOLS) scripts/lint-scripts.sh

test: lint site
	$(TOOLS) cargo test --locked --workspace --features whiteout-lab/deep
	$(TOOLS) cargo build --locked --release
	scripts/with-chromium.sh node --test --test-concurrency=1 engine-wasm/tests/*.test.mjs web/tests/*.test.mjs
