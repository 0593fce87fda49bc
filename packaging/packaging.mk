# Installing, the source archive, the Debian package and the test on another processor.
# docs/guides/installing.md describes them.

PREFIX ?= /usr/local
DESTDIR ?=

.PHONY: install uninstall dist deb cross-test

# The manual page, the completion and the highlighting, filled in from the tables.

all: $(patsubst packaging/%.in,$(BUILD)/share/%,$(wildcard packaging/gpss*.in))

$(GENERATED)/words: packaging/words.in runtime/language/version.h \
		$(wildcard compiler/*/*.def runtime/*/*.def) | $(BUILD)/settings
	@mkdir -p $(@D)
	@$(CC) -E -P -Iruntime -Icompiler -x c -o $@ $<

$(BUILD)/share/%: packaging/fill.awk $(GENERATED)/words compiler/syntax/lexer.l packaging/%.in
	@mkdir -p $(@D)
	@LC_ALL=C awk -f $^ > $@

# The paths travel in the environment, where a blank or a quote needs no escape.
install uninstall: export BUILD := $(BUILD)
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

install: all
install uninstall:
	sh packaging/install.sh $@

# The archive holds what git tracks, as it now stands; without git, all but the build.

VERSION := $(shell sed -n 's/.* GP_VERSION "\(.*\)"/\1/p' runtime/language/version.h)
RELEASE := gpssc-$(VERSION)
RELEASE_TIME = $(shell $(if $(wildcard .git),git log -1 --format=%ct,date -r Makefile +%s))
LIST_SOURCES := $(if $(wildcard .git),git ls-files -z, \
	find * .[!.]* \( -name build -o -name __pycache__ -o -samefile $(BUILD) \) -prune \
		-o ! -type d -print0 | LC_ALL=C sort -z)

dist:
	@mkdir -p $(BUILD)
	@$(LIST_SOURCES) > $(BUILD)/sources
	@tar --create --gzip --file=$(BUILD)/$(RELEASE).tar.gz --transform='s,^,$(RELEASE)/,S' \
		--owner=0 --group=0 --numeric-owner --mode=a+rX,go-w --mtime=@$(RELEASE_TIME) \
		--null --files-from=$(BUILD)/sources
	@echo 'Wrote $(BUILD)/$(RELEASE).tar.gz'

# The package is built from the archive, and without this make's settings. Its maintainer is
# whoever builds it.

DEBFULLNAME ?= Local build
DEBEMAIL ?= $(shell id -un)@localhost
DEB_PACKAGES := $(BUILD_PACKAGES) debhelper
DEB_TREE := $(BUILD)/deb/$(RELEASE)
probe.debhelper = command -v dh
comma := ,

deb: export MAINTAINER = $(DEBFULLNAME) <$(DEBEMAIL)>
deb: dist
	$(call install,$(DEB_PACKAGES))
	@rm -rf $(BUILD)/deb && mkdir $(BUILD)/deb
	@tar --extract --file=$(BUILD)/$(RELEASE).tar.gz --directory=$(BUILD)/deb
	@cp -R $(DEB_TREE)/packaging/debian $(DEB_TREE)
	@VERSION=$(VERSION) DATE="$$(date -R -u -d @$(RELEASE_TIME))" \
		PACKAGES='$(patsubst %,%$(comma),$(filter-out build-essential,$(BUILD_PACKAGES)))' \
		perl -pi -e 's/@([A-Z]+)@/$$ENV{$$1}/g' $(DEB_TREE)/debian/control $(DEB_TREE)/debian/changelog
	cd $(DEB_TREE) && env -i PATH="$$PATH" dpkg-buildpackage --build=binary --no-sign
	@cp $(BUILD)/deb/gpssc_*.deb $(BUILD)
	@echo Wrote $(BUILD)/gpssc_$(VERSION)_*.deb

# This machine's gpssc, beside a runtime for aarch64, is a cross-compiler.

CROSS := $(BUILD)/aarch64
CROSS_CC := aarch64-linux-gnu-gcc
probe.gcc-aarch64-linux-gnu = $(CROSS_CC) --version
probe.libc6-dev-arm64-cross = test -e /usr/aarch64-linux-gnu/include/stdio.h
probe.qemu-user = qemu-aarch64 --version

cross-test:
	$(call install,$(BUILD_PACKAGES) python3 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
	@$(MAKE) all
	@$(MAKE) BUILD=$(CROSS) CC=$(CROSS_CC) $(CROSS)/lib/gpssc/digest
	@install -D $(BUILD)/bin/gpssc $(CROSS)/bin/gpssc
	python3 -m tests.tools.cross --build $(BUILD) --cross-build $(CROSS) --cc $(CROSS_CC) \
		--emulator 'qemu-aarch64 -L /usr/aarch64-linux-gnu' $(ONLY)
