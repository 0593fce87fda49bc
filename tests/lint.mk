# Linting. One file alone: make tidy/runtime/core/events.c
# For a file of the Windows port, add SYSTEM=windows BUILD=build/windows-lint.

LINT_PACKAGES := $(BUILD_PACKAGES) $(SCRIPT_PACKAGES) libcmocka-dev libgsl-dev clang clang-format \
	clang-tidy mypy flake8 gcc-mingw-w64-x86-64-posix

C_FILES := $(sort $(shell find compiler runtime tests packaging -name node_modules -prune -o \
	-name '*.[ch]' -print))
WINDOWS_FILES := $(foreach file,$(C_FILES),$(if $(findstring /windows/,$(file)),$(file))) \
	$(filter runtime/os/gnu/%,$(C_FILES))

# A source is checked with the headers of its system. Only `make macos` has those of macOS.
ifeq ($(SYSTEM),windows)
LINTED := $(filter %.c,$(WINDOWS_FILES))
# Clang knows neither gcc's style of printf nor its assembler's options.
GCC_ONLY := -DGP_PRINTF_STYLE=% -Wa,%
CLANG_FLAGS = --target=x86_64-w64-mingw32 $(filter-out $(GCC_ONLY),$(COMPILER_FLAGS))
else
LINTED := $(filter-out %.h $(WINDOWS_FILES) runtime/os/macos/%,$(C_FILES))
CLANG_FLAGS = $(COMPILER_FLAGS)
endif

TIDY_CHECKS := $(LINTED:%=tidy/%)
LINTS := $(addprefix lint-,format python script extension gcc grammars windows)
.PHONY: lint lint-port tidy $(LINTS) $(TIDY_CHECKS)

lint:
	$(call install,$(LINT_PACKAGES))
	@$(MAKE) $(LINTS) tidy

tidy: $(TIDY_CHECKS)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-python:
	mypy --cache-dir $(BUILD)/mypy tests
	flake8 tests

lint-script:
	$(ESLINT) --format unix runtime/writers/html
	tsc --project runtime/writers/html

# Some of gcc's warnings come from its optimiser, so they take a build, unless this is such a one.
ifeq ($(CC) $(CFLAGS),cc -O2 -Werror)
lint-gcc: programs
else
lint-gcc:
	@$(MAKE) BUILD=$(BUILD)/warnings CC=gcc CFLAGS='-O2 -Werror' programs
endif

lint-grammars: $(GRAMMAR_STEMS:=.c) $(GRAMMAR_STEMS:=.h)
	@clang $(CLANG_FLAGS) -O2 -Werror -fsyntax-only $(filter %.c,$^)

# This machine's GLib stands in for that of Windows, as nothing is linked.
lint-windows:
	@$(MAKE) SYSTEM=windows BUILD=$(BUILD)/windows-lint CFLAGS='-O2 -Werror' lint-port

lint-port: tidy $(call objects,$(LINTED))

# The analyser roams over a large heap, and huge pages save it a fifth of its time.
$(TIDY_CHECKS): export GLIBC_TUNABLES := glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864
$(TIDY_CHECKS): tidy/%: | $(BUILD)/settings
	@echo '  TIDY    $*'
	@sh tests/tidy.sh $* $(CLANG_FLAGS) $(call system_flags,$*)

$(filter tidy/compiler/syntax/%,$(TIDY_CHECKS)): $(GRAMMAR_STEMS:=.h)
