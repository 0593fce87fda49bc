# The checks of the Windows port, all under Wine. ONLY='word ...' picks tests or models.
#
#   make windows-test   install the installer's gpssc, and try everything in it
#   make windows-bench  time the benchmark models there and on Linux
#   make windows-smoke  cross-compile only the runtime, and compare a few examples with Linux

.PHONY: windows-test windows-bench windows-smoke smoke-models

# Without the preloader, one start in several thousand finds an address that Wine needs taken.
WINE_PACKAGES := $(BUILD_PACKAGES) python3 wine wine64 wine64-preloader gcc-mingw-w64-x86-64-posix
probe.wine = command -v wine
probe.wine64 = test -x /usr/lib/wine/wine64
probe.wine64-preloader = test -x /usr/lib/wine/wine64-preloader
probe.gcc-mingw-w64-x86-64-posix = $(MINGW_CC) --version

WINE_HELPER := $(BUILD)/tests/helper.exe

$(WINE_HELPER): tests/windows/helper.c
	@mkdir -p $(@D)
	@$(MINGW_CC) $(LANGUAGE_FLAGS) -Werror -municode -o $@ $<

windows-test:
	$(call install,$(WINE_PACKAGES))
	@$(MAKE) all windows $(WINE_HELPER)
	python3 -m tests.windows.run --build $(BUILD) $(ONLY)

windows-bench:
	$(call install,$(WINE_PACKAGES) time)
	@$(MAKE) all windows
	python3 -m tests.windows.bench --build $(BUILD) $(ONLY)

# This machine's gpssc, beside a runtime for Windows, stands in for the installed one.

SMOKE_MODELS := barber bank computer inventory port

windows-smoke:
	$(call install,$(WINE_PACKAGES))
	@$(MAKE) all
	@$(MAKE) SYSTEM=windows NATIVE=$(BUILD) BUILD=$(BUILD)/windows-smoke CFLAGS='-O2 -Werror' \
		smoke-models

smoke-models: $(LIBRARY)/digest
	@install -D $(NATIVE)/bin/gpssc $(BUILD)/bin/gpssc
	python3 -m tests.windows.shell --bare 'python3 -m tests.tools.cross --build $(NATIVE) \
		--cross-build $(BUILD) --cc "sh $(CURDIR)/tests/windows/cc.sh $(CC) $(MODEL_LIBS)" \
		--emulator wine $(or $(ONLY),$(SMOKE_MODELS))'
