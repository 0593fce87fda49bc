# `make windows` writes the installer, the portable zip and their sources in $(BUILD)/windows.
# docs/internals/porting.md describes it.

WINDOWS := $(BUILD)/windows
WINDOWS_SETUP := $(WINDOWS)/$(RELEASE)-setup.exe
WINDOWS_ZIP := $(WINDOWS)/$(RELEASE)-windows.zip
WINDOWS_SOURCES := $(WINDOWS)/$(RELEASE)-sources.tar.xz

WINDOWS_PARTS := $(WINDOWS)/parts
WINDOWS_BUILD := $(WINDOWS)/cross
WINDOWS_TREE := $(WINDOWS)/tree/$(RELEASE)
MINGW_CC := x86_64-w64-mingw32-gcc-posix

WINDOWS_PACKAGES := $(BUILD_PACKAGES) g++ g++-mingw-w64-x86-64-posix dpkg-dev cmake meson \
	ninja-build m4 patchutils cmark-gfm nsis zip
probe.g++-mingw-w64-x86-64-posix = x86_64-w64-mingw32-g++-posix --version
probe.dpkg-dev = dpkg-source --version
probe.ninja-build = ninja --version
probe.patchutils = filterdiff --version
probe.nsis = makensis -VERSION

.PHONY: windows bundled-compiler

# The libraries are named by their places in the cache, so that a new one changes the settings.
windows:
	$(call install,$(WINDOWS_PACKAGES))
	@apt-get indextargets | grep -q '^Origin: Debian' || $(APT) update
	@sh packaging/windows/parts.sh $(WINDOWS_PARTS) libraries ready_made compiler
	@PKG_CONFIG_PATH= \
		PKG_CONFIG_LIBDIR=$$(realpath $(WINDOWS_PARTS)/*/lib/pkgconfig | paste -sd:) \
		$(MAKE) SYSTEM=windows BUILD=$(WINDOWS_BUILD) WINDOWS_PARTS=$(WINDOWS_PARTS) \
		LDFLAGS=-L$$(realpath $(WINDOWS_PARTS)/musl) \
		NOTICES="$$(echo $(WINDOWS_PARTS)/*/NOTICE)" all bundled-compiler
	@$(MAKE) vsix
	@$(MAKE) $(WINDOWS_SETUP) $(WINDOWS_ZIP) $(WINDOWS_SOURCES)
	@ls -sh1 --si $(WINDOWS_SETUP) $(WINDOWS_ZIP) $(WINDOWS_SOURCES)

$(WINDOWS)/parts.list: FORCE
	$(call record,$(notdir $(realpath $(wildcard $(WINDOWS_PARTS)/*))))

# Under SYSTEM=windows, this completes the build as an installed tree.
bundled-compiler: $(LIBRARY)/cc/bin/gcc.exe

$(LIBRARY)/cc/bin/gcc.exe: packaging/windows/bundle-compiler.sh $(WINDOWS)/parts.list \
		$(LIBRARY)/digest
	@rm -rf $(LIBRARY)/cc
	@sh $< $(WINDOWS_PARTS) $(LIBRARY) $(MODEL_LIBS)

WINDOWS_PROGRAMS := $(addprefix $(WINDOWS_BUILD)/,bin/gpssc.exe lib/gpssc/merge.exe \
	lib/gpssc/cc/bin/gcc.exe)
WINDOWS_TEXTS = README.md $(shell find docs examples)

# The lines that the uninstaller includes. They are written last, and so stand for the whole tree.
$(WINDOWS)/removals.nsh: $(wildcard packaging/windows/stage.sh packaging/windows/manual.* \
		packaging/windows/licences.*) $(WINDOWS_PROGRAMS) $(WINDOWS_TEXTS) $(VSIX) \
		$(WINDOWS)/parts.list
	@echo '  STAGE   $(WINDOWS_TREE)'
	@rm -rf $(dir $(WINDOWS_TREE)) $(WINDOWS)/*-setup.exe $(WINDOWS)/*-windows.zip
	@VERSION=$(VERSION) TIME=$(RELEASE_TIME) sh packaging/windows/stage.sh $(WINDOWS_BUILD) \
		$(WINDOWS_PARTS) $(VSIX) $(WINDOWS_TREE) > $@

$(WINDOWS)/path.exe: packaging/windows/path.c
	@$(MINGW_CC) $(LANGUAGE_FLAGS) -Os -s -municode -mwindows -o $@ $<

$(WINDOWS_SETUP): packaging/windows/installer.nsi $(WINDOWS)/removals.nsh $(WINDOWS)/path.exe
	@echo '  NSIS    $@'
	@makensis -V2 -WX -NOCD -DVERSION=$(VERSION) -DOUTPUT=$@ -DPATH_EDITOR=$(WINDOWS)/path.exe \
		-DTREE=$(WINDOWS_TREE) -DKILOBYTES=$$(du -sk $(WINDOWS_TREE) | cut -f1) \
		-DREMOVALS=$(WINDOWS)/removals.nsh $<

$(WINDOWS_ZIP): $(WINDOWS)/removals.nsh
	@echo '  ZIP     $@'
	@cd $(dir $(WINDOWS_TREE)) && zip -q -r -X ../$(@F) $(RELEASE)

# Streams of xz can be joined, so Debian's files are compressed only when they change. The two
# blocks that would end their archive are cut off, and gpssc's follows.
$(WINDOWS)/debian.tar.xz: $(WINDOWS)/parts.list runtime/language/version.h
	@tar --create --file=$(@:.xz=) --blocking-factor=1 --dereference --owner=0 --group=0 \
		--transform='s,^\([^/]*\)/source,$(RELEASE)-debian/\1,' --directory=$(WINDOWS_PARTS) \
		$(patsubst $(WINDOWS_PARTS)/%,%,$(wildcard $(WINDOWS_PARTS)/*/source))
	@truncate --size=-1024 $(@:.xz=)
	@xz -0 --threads=0 --force $(@:.xz=)

$(WINDOWS_SOURCES): $(WINDOWS)/debian.tar.xz dist
	@rm -f $(WINDOWS)/*-sources.tar.xz
	@{ cat $< && gzip -cd $(BUILD)/$(RELEASE).tar.gz | xz -1; } > $@
