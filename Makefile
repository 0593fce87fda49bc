# Builds the compiler, $(BUILD)/gpssc, and beside it the runtime that models link against.
#
#   make          build, or name the packages that are missing
#   make demo     install what is missing, build, and run an example
#   make test     install what is missing, build, and run the tests
#   make bench    install what is missing, build, and time the benchmark models
#   make fuzz     install what is missing, and fuzz each reader for FUZZ_SECONDS
#   make install  build, and install under PREFIX; see also uninstall, deb, dist and cross-test
#   make windows  write the installer for Windows; see also windows-test, macos and vsix
#   make manual   rewrite the reference's tables from the words in compiler/help/
#   make lint     check the layout and soundness of the C, the Python and the JavaScript
#
# ONLY='word ...' picks the tests, benchmarks or fuzzers whose names hold one of the words.
# PEERS='executable ...' adds columns to the benchmarks.

BUILD ?= build
# With -g, linking each model would take half as long again.
CFLAGS ?= -O2
FUZZ_SECONDS ?= 60

# Instruments the compiler, the runtime and every model they build: SANITIZE=address,undefined
SANITIZE ?=

# The system to build for: linux, windows or macos.
SYSTEM ?= linux
PKG_CONFIG := pkg-config
.DEFAULT_GOAL := all
include runtime/os/$(SYSTEM)/system.mk

# Narrows the build to some folders, for a unit test that needs no more:
#   make PARTS='runtime/os runtime/os/*x' build/tests/replacement_test
PARTS ?= compiler/* runtime/* $(SYSTEM_PARTS) runtime/writers/html

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc) --no-builtin-rules --no-print-directory
endif
.DELETE_ON_ERROR:
.PHONY: all programs demo test bench fuzz fuzzers clean FORCE

GENERATED := $(BUILD)/generated
LIBRARY := $(BUILD)/lib/gpssc
BORROWED := $(BUILD)/borrowed

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Werror=implicit-function-declaration
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -DGP_CHECKS)
# Checks multiply the code that is inlined, optimised and relocated. Without those steps a model is
# checked no less, and builds in a quarter of the time.
SANITIZED_MODEL_FLAGS := $(if $(SANITIZE),$(SANITIZER_FLAGS) -Og -Dalways_inline=unused -no-pie \
	$(if $(shell command -v ld.gold),-fuse-ld=gold))
LANGUAGE_FLAGS := -std=c11 -ffp-contract=off -fno-math-errno $(WARNINGS)
RUNTIME_FLAGS := $(LANGUAGE_FLAGS) $(SYSTEM_FLAGS) -Iruntime $(if $(BORROWED_HEADERS),-isystem $(BORROWED))
strings = $(foreach word,$(1),"$(word)",)
COMPILER_FLAGS = $(RUNTIME_FLAGS) -Icompiler -I$(GENERATED) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags glib-2.0 jansson)) \
	-DSANITIZER_FLAGS='$(call strings,$(SANITIZED_MODEL_FLAGS))' \
	-DMODEL_LIBS='$(call strings,$(MODEL_LIBS))'
COMPILER_LIBS = $(shell $(PKG_CONFIG) --libs glib-2.0 jansson) $(MODEL_LIBS)
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka gsl)

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
SOURCES := $(wildcard $(PARTS:=/*.c))
GRAMMARS := $(wildcard $(PARTS:=/*.y) $(PARTS:=/*.l))
GRAMMAR_STEMS := $(patsubst compiler/%,$(GENERATED)/%,$(basename $(GRAMMARS)))
MAIN_OBJECT := $(call objects,compiler/driver/main.c)
COMPILER_OBJECTS := $(GRAMMAR_STEMS:=.o) \
	$(filter-out $(MAIN_OBJECT),$(call objects,$(filter compiler/% runtime/language/%,$(SOURCES))))
MERGE_OBJECTS := $(call objects,$(filter runtime/merge/%,$(SOURCES)))
RUNTIME_OBJECTS := $(filter-out $(MERGE_OBJECTS),$(call objects,$(filter runtime/%,$(SOURCES))))
RUNTIME_HEADERS := $(wildcard runtime/*.h runtime/*/*.h runtime/*/*.def runtime/*/*.inc)
UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
UNIT_TESTS := $(UNIT_SOURCES:tests/unit/%.c=$(BUILD)/tests/%)
FUZZ_SOURCES := $(wildcard tests/fuzz/*_fuzzer.c)
FUZZERS := $(FUZZ_SOURCES:tests/fuzz/%_fuzzer.c=$(BUILD)/fuzzers/%)
YARDSTICK := $(BUILD)/bench/by_hand
.SECONDARY: $(GRAMMAR_STEMS:=.c) $(call objects,$(UNIT_SOURCES) $(FUZZ_SOURCES))

all: $(BUILD)/gpssc $(LIBRARY)/digest $(if $(MERGE_OBJECTS),$(LIBRARY)/merge$(EXE))

programs: all $(UNIT_TESTS) $(YARDSTICK)

demo:
	$(call install,$(BUILD_PACKAGES))
	@$(MAKE) all
	$(BUILD)/gpssc run examples/barber.gps

test:
	$(call install,$(TEST_PACKAGES))
	@$(MAKE) programs
	python3 -m tests.run --build $(BUILD) $(ONLY)

bench:
	$(call install,$(BENCH_PACKAGES))
	@$(MAKE) all $(YARDSTICK)
	python3 -m tests.bench.run --build $(BUILD) $(PEERS:%=--peer %) $(ONLY)

fuzz:
	$(call install,$(FUZZ_PACKAGES))
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang SANITIZE=address,undefined \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link' fuzzers
	python3 -m tests.fuzz.run --build $(BUILD)/fuzz --seconds $(FUZZ_SECONDS) $(ONLY)

fuzzers: $(FUZZERS)

clean:
	rm -rf $(BUILD)

# Packages go by Debian's names, but each is recognised by what it provides, on any system.

BUILD_PACKAGES := build-essential flex bison pkg-config libglib2.0-dev libjansson-dev \
	librandom123-dev libedit-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libcmocka-dev libgsl-dev python3 libopenmpi-dev openmpi-bin \
	chromium poppler-utils graphviz clang locales
FUZZ_PACKAGES := $(BUILD_PACKAGES) python3 clang libclang-rt-dev
SCRIPT_PACKAGES := eslint node-typescript
BENCH_PACKAGES := $(BUILD_PACKAGES) python3 python3-simpy3 time

# Only Debian's own build of Node.js looks for Debian's modules unasked.
ESLINT = NODE_PATH=/usr/share/nodejs eslint

header = $(CC) $(CPPFLAGS) -E -include $(1) -x c /dev/null
probe.build-essential = $(call header,stdio.h)
probe.librandom123-dev = $(call header,Random123/array.h)
probe.libedit-dev = $(call header,editline/readline.h)
probe.libglib2.0-dev = pkg-config --exists glib-2.0
probe.libjansson-dev = pkg-config --exists jansson
probe.libopenmpi-dev = echo | mpicc -E -include mpi.h -x c -
probe.openmpi-bin = mpirun --version
probe.locales = test -e /usr/share/i18n/locales/tr_TR
probe.poppler-utils = pdftotext -v
probe.node-typescript = tsc --version
probe.eslint = $(ESLINT) --version
probe.graphviz = dot -V
probe.libclang-rt-dev = ls $$(clang -print-runtime-dir)/libclang_rt.fuzzer*
probe.libcmocka-dev = pkg-config --exists cmocka
probe.libgsl-dev = pkg-config --exists gsl
probe.python3-simpy3 = /usr/bin/python3 -c 'import simpy'
probe = $(or $(probe.$(1)),env $(1) --version)
missing = $(strip $(foreach package,$(1), \
	$(shell $(call probe,$(package)) > /dev/null 2>&1 || echo $(package))))

APT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get -q

define install
@packages='$(call missing,$(1))'; [ -z "$$packages" ] || { \
	echo "Installing the missing packages: $$packages"; \
	$(APT) update && $(APT) install --yes --no-install-recommends $$packages; }
endef

define require
@packages='$(call missing,$(1))'; [ -z "$$packages" ] || { \
	echo "Missing packages: $$packages"; \
	echo "On Debian, 'make demo' installs them."; false; } >&2
endef

# Compiling

# A file that changes only when its text does, so that targets can depend on a setting.
record = @mkdir -p $(@D) && echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@

# A cross-compiler lacks these headers, which are the same on every system.
borrow = @mkdir -p $(BORROWED) && ln -sf $(BORROWED_HEADERS:%=/usr/include/%) $(BORROWED)

$(BUILD)/settings: FORCE
	$(if $(BORROWED_HEADERS),$(borrow),$(call require,$(BUILD_PACKAGES)))
	$(call record,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(RUNTIME_FLAGS) $(MODEL_LIBS) $(SANITIZE) \
		$(PKG_CONFIG_LIBDIR) $(NOTICES))

$(BUILD)/members: FORCE
	$(call record,$(SOURCES) $(GRAMMARS))

# Only these may use more of the C library than C11 and runtime/os/libc.h.
SYSTEM_SOURCES := runtime/os/%.c compiler/driver/%/platform.c tests/%.c
system_flags = $(if $(filter $(SYSTEM_SOURCES),$(1)),-D_GNU_SOURCE)

define compile
@mkdir -p $(@D)
@echo '  CC      $<'
@$(CC) $(1) $(call system_flags,$<) $(SANITIZER_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
endef

define link
@mkdir -p $(@D)
@echo '  LINK    $@'
@$(CC) $(SANITIZER_FLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(1)
endef

# The runtime goes into users' executables, so even with -g it names no folder of this machine.
$(BUILD)/objects/runtime/%.o: runtime/%.c $(BUILD)/settings
	$(call compile,$(RUNTIME_FLAGS) -I$(GENERATED) "-ffile-prefix-map=$$PWD=.")

# For a C initialiser.
list_bytes = @mkdir -p $(@D) && od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

# The style and the scripts of the HTML report.
PAGE_PARTS := $(wildcard runtime/writers/html/*.css runtime/writers/html/*.js)

$(GENERATED)/%.bytes: runtime/%
	$(list_bytes)

$(call objects,runtime/writers/html/page.c) tidy/runtime/writers/html/page.c: \
	$(PAGE_PARTS:runtime/%=$(GENERATED)/%.bytes)

# Random123's licence asks that its notice go with every executable. It opens each of its headers.
# NOTICES names the files of any others that must.
$(BUILD)/share/NOTICE: $(BUILD)/settings $(NOTICES)
	@mkdir -p $(@D)
	@$(CC) $(RUNTIME_FLAGS) $(CPPFLAGS) -E -include Random123/philox.h -x c /dev/null \
		-o $(BUILD)/philox.i
	@header=$$(grep -o '[^ "]*Random123/philox.h' $(BUILD)/philox.i | sort -u) && { \
		printf 'gpssc, and each executable that it builds, contains code from Random123.\n\n'; \
		sed -n '/^\*\//q; 2,$$p' "$$header"; cat $(NOTICES) < /dev/null; } > $@

$(GENERATED)/host/NOTICE.bytes: $(BUILD)/share/NOTICE
	$(list_bytes)

$(call objects,runtime/host/main.c) tidy/runtime/host/main.c: $(GENERATED)/host/NOTICE.bytes

$(BUILD)/objects/%.o: %.c $(BUILD)/settings
	$(call compile,$(COMPILER_FLAGS))

$(GENERATED)/%.o: $(GENERATED)/%.c $(BUILD)/settings
	$(call compile,$(COMPILER_FLAGS))

$(GENERATED)/%.c $(GENERATED)/%.h: compiler/%.y | $(BUILD)/settings
	@mkdir -p $(@D)
	@echo '  BISON   $<'
	@bison -Wall --header=$(GENERATED)/$*.h --output=$(GENERATED)/$*.c $<

# flex takes the cases of letters from the locale, and in a Turkish one I is not the capital of i.
$(GENERATED)/%.c $(GENERATED)/%.h: compiler/%.l | $(BUILD)/settings
	@mkdir -p $(@D)
	@echo '  FLEX    $<'
	@LC_ALL=C flex --header-file=$(GENERATED)/$*.h --outfile=$(GENERATED)/$*.c $<

$(GRAMMAR_STEMS:=.o) $(call objects,$(filter compiler/syntax/%,$(SOURCES))): | $(GRAMMAR_STEMS:=.h)

$(BUILD)/libcompiler.a: $(COMPILER_OBJECTS)
$(LIBRARY)/libgpssc.a: $(RUNTIME_OBJECTS) $(SYSTEM_MEMBERS)
$(BUILD)/libcompiler.a $(LIBRARY)/libgpssc.a: $(BUILD)/members
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcsD $@ $(filter %.o,$^)

# With bin/ and lib/ side by side, the build has the shape of an installed tree.
$(BUILD)/bin/gpssc$(EXE): $(MAIN_OBJECT) $(BUILD)/libcompiler.a $(LIBRARY)/libgpssc.a
	$(call link,$(COMPILER_LIBS))

$(MERGE_OBJECTS): RUNTIME_FLAGS += $(shell $(PKG_CONFIG) --cflags jansson)

$(LIBRARY)/merge$(EXE): $(MERGE_OBJECTS) $(LIBRARY)/libgpssc.a
	$(call link,$(shell $(PKG_CONFIG) --libs jansson) $(MODEL_LIBS))

$(BUILD)/gpssc: $(BUILD)/bin/gpssc$(EXE)
	@ln -sf bin/gpssc$(EXE) $@

$(BUILD)/tests/%: $(BUILD)/objects/tests/unit/%.o $(BUILD)/libcompiler.a $(LIBRARY)/libgpssc.a
	$(call link,$(TEST_LIBS) $(COMPILER_LIBS))

# A fuzzer NAME_fuzzer.c is linked with the C of the model NAME.gps, if there is one.
$(foreach name,$(basename $(notdir $(wildcard tests/fuzz/*.gps))), \
	$(eval $(BUILD)/fuzzers/$(name): $(GENERATED)/fuzz/$(name).o))

$(GENERATED)/fuzz/%.o: tests/fuzz/%.gps $(BUILD)/gpssc $(RUNTIME_HEADERS)
	@mkdir -p $(@D)
	@$(BUILD)/gpssc emit -O0 $< > $(@:.o=.c)
	@$(CC) $(RUNTIME_FLAGS) -w $(SANITIZER_FLAGS) $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/fuzzers/%: $(BUILD)/objects/tests/fuzz/%_fuzzer.o $(BUILD)/libcompiler.a \
		$(LIBRARY)/libgpssc.a
	$(call link,$(filter %.a,$^) -fsanitize=fuzzer $(COMPILER_LIBS))

$(YARDSTICK): tests/bench/by_hand.c $(BUILD)/settings
	@mkdir -p $(@D)
	@$(CC) $(WARNINGS) $(CFLAGS) -O2 -o $@ $< -lm

$(LIBRARY)/include/%: runtime/%
	@mkdir -p $(@D)
	@cp $< $@

# Stands for the whole runtime in the key of a cached model.
$(LIBRARY)/digest: $(LIBRARY)/libgpssc.a $(RUNTIME_HEADERS:runtime/%=$(LIBRARY)/include/%)
	@cat $^ | sha256sum > $@

include packaging/packaging.mk $(wildcard packaging/*/*.mk tests/*/*.mk) tests/lint.mk

-include $(wildcard $(BUILD)/objects/*/*/*.d $(BUILD)/objects/*/*/*/*.d $(GENERATED)/*/*.d)
