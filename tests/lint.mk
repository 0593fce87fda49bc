# Linting. One file alone: make tidy/runtime/core/events.c

C_FILES := $(wildcard runtime/*.h $(PARTS:=/*.[ch]) tests/*/*.[ch])
TIDY_CHECKS := $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))
WARNING_CHECKS := warnings/gcc warnings/clang
.PHONY: lint lint-format lint-python lint-script $(TIDY_CHECKS) $(WARNING_CHECKS)

lint: lint-format lint-python lint-script $(TIDY_CHECKS) $(WARNING_CHECKS)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-python:
	mypy --cache-dir $(BUILD)/mypy tests
	flake8 tests

lint-script:
	$(call install,$(SCRIPT_PACKAGES))
	$(ESLINT) --format unix runtime/writers/html
	tsc --project runtime/writers/html

$(TIDY_CHECKS): tidy/%:
	@echo '  TIDY    $*'
	@clang-tidy --quiet $* -- $(COMPILER_FLAGS) $(call system_flags,$*) -fno-caret-diagnostics

$(filter tidy/compiler/syntax/%,$(TIDY_CHECKS)): $(GRAMMAR_STEMS:=.h)

$(WARNING_CHECKS): warnings/%:
	@$(MAKE) BUILD=$(BUILD)/$@ CC=$* CFLAGS='-O2 -Werror' programs
