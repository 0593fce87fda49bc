# `make manual` rewrites the reference's tables from the words in compiler/help/.

TABLE_WRITER := $(BUILD)/manual/tables
.PHONY: manual

programs: $(TABLE_WRITER)

manual: $(TABLE_WRITER)
	@$< docs/reference/*.md

$(TABLE_WRITER): $(call objects,tests/manual/tables.c) $(BUILD)/libcompiler.a $(LIBRARY)/libgpssc.a
	$(call link,$(COMPILER_LIBS))
