# The extension for VS Code. docs/guides/editors.md describes it.

VSIX := $(BUILD)/gpssc.vsix

# The sources are copied here, so that they find node_modules above them.
EXTENSION := $(BUILD)/vscode
EXTENSION_TOOLS := $(EXTENSION)/node_modules/.package-lock.json
EXTENSION_FILES := $(wildcard packaging/vscode/src/*.ts packaging/vscode/*.json)
EXTENSION_COPIES := $(EXTENSION_FILES:packaging/vscode/%=$(EXTENSION)/%)
EXTENSION_MANIFESTS := $(EXTENSION)/manifest.json $(EXTENSION)/extension.vsixmanifest
VSIX_TREE := $(EXTENSION)/archive

.PHONY: vsix lint-extension

vsix:
	$(call install,$(BUILD_PACKAGES) npm zip)
	@$(MAKE) $(VSIX)

$(EXTENSION_COPIES): $(EXTENSION)/%: packaging/vscode/%
	@mkdir -p $(@D)
	@cp $< $@

$(EXTENSION_TOOLS): $(EXTENSION)/package.json $(EXTENSION)/package-lock.json
	$(call install,npm)
	cd $(EXTENSION) && npm ci --include=dev --ignore-scripts --no-audit --no-fund

# It waits for the page's scripts, since apt cannot install for both at once.
lint-extension: lint-script $(EXTENSION_COPIES)
	@$(MAKE) -s $(EXTENSION_TOOLS)
	cd $(EXTENSION) && node_modules/.bin/biome ci --error-on-warnings src && node_modules/.bin/tsc

$(EXTENSION)/extension.js: $(EXTENSION_TOOLS) $(EXTENSION_COPIES)
	cd $(EXTENSION) && node_modules/.bin/esbuild src/extension.ts --outfile=$(@F) --bundle \
		--minify --platform=node --target=node20 --external:vscode --log-level=warning

# The licence of each library that is bundled into extension.js.
$(EXTENSION)/NOTICES.txt: $(EXTENSION_TOOLS)
	@cd $(@D) && npm ls --omit=dev --all --parseable | sed -n 's,.*/node_modules/,,p' | sort -u | \
		while read -r name; do \
			printf '\n======== %s\n\n' "$$name"; \
			cat node_modules/$$name/[Ll][Ii][Cc][Ee][Nn]* || exit; \
			find node_modules/$$name -maxdepth 1 -iname 'thirdparty*' -exec cat {} +; \
		done > $(@F)

EXTENSION_CONTENTS := $(addprefix $(EXTENSION)/,extension.js NOTICES.txt language.json plus.json) \
	$(BUILD)/share/gpss.tmLanguage.json packaging/vscode/README.md

# A .vsix is a zip, with two files that describe it beside the folder extension/.
$(VSIX): $(EXTENSION_CONTENTS) $(EXTENSION_MANIFESTS) packaging/vscode/types.xml
	$(call install,zip)
	@rm -rf $(VSIX_TREE) && mkdir -p $(VSIX_TREE)/extension
	@cp $(EXTENSION_CONTENTS) $(VSIX_TREE)/extension
	@cp $(EXTENSION)/manifest.json $(VSIX_TREE)/extension/package.json
	@cp $(EXTENSION)/extension.vsixmanifest $(VSIX_TREE)
	@cp packaging/vscode/types.xml '$(VSIX_TREE)/[Content_Types].xml'
	@cd $(VSIX_TREE) && zip -q -9 -r -X -D ../archive.zip .
	@mv $(EXTENSION)/archive.zip $@
	@echo 'Wrote $@'

$(EXTENSION_MANIFESTS): $(EXTENSION)/%: packaging/fill.awk $(GENERATED)/words \
		compiler/syntax/lexer.l packaging/vscode/%.in
	@mkdir -p $(@D)
	@LC_ALL=C awk -f $^ > $@
