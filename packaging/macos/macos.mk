# Shows that the runtime, and a model with it, compile and link for macOS. Nothing is run.

MACOS := $(BUILD)/macos
ZIG_HOME := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/gpssc-zig

.PHONY: macos

# Debian has no Zig.
macos: export PATH := $(PATH):$(ZIG_HOME)/bin
macos:
	$(call install,$(BUILD_PACKAGES))
	@command -v zig > /dev/null || micromamba create --yes --quiet --prefix '$(ZIG_HOME)' \
		--channel conda-forge zig=0.13 || { echo 'Install zig, or micromamba.' >&2; false; }
	@$(MAKE) all
	@mkdir -p $(MACOS)
	@$(BUILD)/gpssc emit examples/barber.gps > $(MACOS)/barber.c
	@$(MAKE) SYSTEM=macos BUILD=$(MACOS) CFLAGS='-O2 -Werror' $(MACOS)/barber

$(BUILD)/barber: $(BUILD)/barber.c $(LIBRARY)/libgpssc.a
	$(call link,$(RUNTIME_FLAGS) -w $(MODEL_LIBS))
