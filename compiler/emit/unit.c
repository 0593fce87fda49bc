/* A job's translation unit: its traits, its code, and the tables that describe it. */
#include <inttypes.h>

#include "emit/data.h"
#include "emit/folding.h"
#include "emit/subjects.h"

/* An array ends with a spare row, since C has no empty ones. */
static void write_array(GString *out, const char *declarator, const char *rows)
{
    g_string_append_printf(out, "\nstatic %s[] = {\n%s    0};\n", declarator, rows);
}

static void write_table(GString *out, const char *declarator, Table *table)
{
    write_array(out, declarator, table->rows->str);
    g_string_free(table->rows, TRUE);
}

static const char *name_or_none(Emitter *e, const Expr *label)
{
    const Symbol *symbol = label && label->kind == EXPR_NAME
                               ? g_hash_table_lookup(e->model->symbols, label->text)
                               : NULL;
    return symbol ? identifier(e, "name", symbol) : "GP_NO_NAME";
}

static void add_block_row(Emitter *e, GString *rows, const Stmt *block)
{
    if (!block) {
        g_string_append(rows, "    {\"\", GP_NO_NAME},\n");
        return;
    }
    g_string_append_printf(rows, "    {\"%s\", %s", gp_verbs[block->verb].name,
                           name_or_none(e, block->label));
    if (block->verb == GP_VERB_GENERATE)
        g_string_append_printf(rows, ", %s, %d", e->generators[row_of(e->model, block)],
                               facts_of(e->facts, block)->holds_arrivals);
    describe_subject(e, block, rows);
    g_string_append(rows, "},\n");
}

/* The blocks take the first sites, so this comes before any code. */
static void add_block_sites(Emitter *e)
{
    for (int number = 0; number <= e->model->blocks.count + 1; number++) {
        const Stmt *block = model_block(e->model, number);
        site_index(e, block ? block->span : (Span){e->model->file, 0, 0});
    }
    FOR_EACH (Stmt, replacement, e->model->replacements)
        site_index(e, replacement->span);
}

static GString *block_rows(Emitter *e)
{
    GString *rows = g_string_new(NULL);
    for (int number = 0; number <= e->model->blocks.count + 1; number++)
        add_block_row(e, rows, model_block(e->model, number));
    FOR_EACH (Stmt, replacement, e->model->replacements)
        add_block_row(e, rows, replacement);
    return rows;
}

static void write_names(Emitter *e, GString *out)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    g_string_append(out, "\nenum {\n");
    FOR_EACH (Symbol, symbol, e->model->names) {
        int64_t number = symbol->block        ? symbol->block->block
                         : symbol->is_equated ? 0
                                              : symbol->value;
        g_string_append_printf(out, "    %s,\n", identifier(e, "name", symbol));
        bool has_value =
            symbol->is_equated || symbol->is_assigned || e->model->has_computed_commands;
        g_string_append_printf(rows, "    {%s, %" PRId64 ", %d, %d},\n", c_string(e, symbol->text),
                               number, symbol->block != NULL, has_value);
    }
    g_string_append(out, "    name_count\n};\n");
    write_array(out, "const GpNameInfo names", rows->str);
}

static void write_code_tables(Emitter *e, GString *out)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    FOR_EACH (Formula, formula, e->model->formulas)
        g_string_append_printf(rows,
                               formula->expr && !e->facts->formulas[formula_index].is_scripted
                                   ? "    formula_%d,\n"
                                   : "    NULL,\n",
                               formula_index);
    write_array(out, "GpEvaluate *const formulas", rows->str);
    g_string_truncate(rows, 0);
    FOR_EACH (Procedure, procedure, e->model->procedures) {
        const Stmt *stmt = procedure->stmt;
        g_string_append_printf(
            rows, "    {%s, %d, %d, %s},\n",
            identifier(e, "name", g_hash_table_lookup(e->model->symbols, stmt->name)),
            stmt->operands.count, stmt->is_experiment,
            e->facts->procedures[procedure_index].is_scripted
                ? "NULL"
                : arena_printf(e->arena, "call_%d", procedure_index));
    }
    write_array(out, "const GpProcedureInfo procedures", rows->str);
}

static const char *string_or_null(Emitter *e, const char *text)
{
    return text ? c_string(e, text) : "NULL";
}

static void write_measurability(Emitter *e, GString *out)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    MeasurabilityList measurabilities = e->facts->measurabilities;
    FOR_EACH (Measurability, it, measurabilities)
        g_string_append_printf(
            rows, "    {GP_%s, %s, %" PRId64 ", %s, %s, %s, %d, %s},\n",
            it->class == GP_NO_CLASS ? "NO_CLASS" : gp_classes[it->class].id,
            it->symbol ? identifier(e, "name", it->symbol) : "GP_NO_NAME", it->number,
            string_or_null(e, it->obstacle), string_or_null(e, it->keeps_past),
            string_or_null(e, it->skips_reset), it->is_constant, string_or_null(e, it->personal));
    write_array(out, "const GpMeasurability measurabilities", rows->str);
    g_string_append_printf(out, "enum { measurability_count = %d };\n", measurabilities.count);
}

static const char *digest(Emitter *e, GpDialect dialect)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const char *setting = arena_printf(e->arena, "%s %d %d", gp_dialects[dialect].name,
                                       e->options.deck->compat, e->options.job);
    g_checksum_update(checksum, (const guchar *)setting, -1);
    FOR_EACH (const SourceFile, source, e->sources)
        g_checksum_update(checksum, (const guchar *)source->text, source->length + 1);
    return arena_printf(e->arena, "%s", g_checksum_get_string(checksum));
}

static void write_digests(Emitter *e, GString *out)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    FOR_EACH (const SourceFile, file, e->options.deck->files)
        if (file->digest.size)
            g_string_append_printf(rows, "    {%" PRId64 ", %#" PRIx32 "},\n", file->digest.size,
                                   file->digest.crc);
    write_array(out, "const GpDigest sources", rows->str);
    g_string_truncate(rows, 0);
    for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++)
        g_string_append_printf(rows, "    \"%s\",\n", digest(e, dialect));
    write_array(out, "const char *const digests", rows->str);
}

static bool has_homes(const Emitter *e)
{
    return e->cells->len || e->homes->len;
}

static void write_model(Emitter *e, GString *out)
{
    static const char *const starts[] = {[START_WRITTEN] = "WRITTEN",
                                         [START_OTHERWISE] = "OTHERWISE",
                                         [START_TIMER] = "TIMER",
                                         [START_MISSING] = "MISSING"};
    const Model *model = e->model;
    g_autofree char *title = g_path_get_basename(model->file->path);
    g_autofree char *path = g_canonicalize_filename(model->file->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    bool has_folder = e->facts->opens_files && !e->options.is_built;
    g_string_append_printf(
        out,
        "\nconst GpModel gp_job_%d = {\n"
        "    .title = %s, .folder = %s,\n    .digest = \"%s\",\n"
        "    .dialect = %d, .traits = GP_TRAITS, .parameter_slots = GP_PARAMETER_SLOTS,\n"
        "    .pauses_everywhere = %d, .resets = %d, .conducts = %d, .start = GP_START_%s,\n",
        e->options.job, c_string(e, title), has_folder ? c_string(e, folder) : "NULL",
        digest(e, model->dialect), model->dialect, e->facts->pauses_everywhere, e->facts->resets,
        e->facts->conducts, starts[e->facts->start]);
    g_string_append_printf(out,
                           "    .opens_files = %d, .is_built = %d, .encoding = %s,\n"
                           "    .sources = sources, .digests = digests,\n",
                           e->facts->opens_files, e->options.is_built,
                           e->options.encoding ? c_string(e, e->options.encoding) : "NULL");
    g_string_append_printf(out, "    .reports_again = %d,\n", e->facts->reports_again);
    if (has_homes(e))
        g_string_append_printf(out, "    .homes_size = sizeof(GpHomes), .fixed_cells = %d,\n",
                               e->fixed_cells);
    g_string_append_printf(
        out,
        "    .shortcut_count = GP_SHORTCUT_COUNT,\n"
        "    .texts = texts, .warnings = warnings, .script = &script, .targets = targets,\n"
        "    .measurabilities = measurabilities, .measurability_count = measurability_count,\n"
        "    .files = files, .sites = sites, .blocks = blocks, .block_count = %d,\n"
        "    .names = names, .name_count = name_count, .slots = slots, .slot_count = %d,\n"
        "    .strings = strings, .string_count = %d, .formulas = formulas, .formula_count = %d,\n"
        "    .procedures = procedures, .procedure_count = %d, .default_family = %d,\n"
        "    .settings = settings, .setting_count = %d, .move = move, .commands = commands};\n",
        model->blocks.count, e->slots.count, e->strings.count, model->formulas.count,
        model->procedures.count, model->default_family, e->settings.count);
}

static void write_jobs(const EmitOptions *options, GString *out)
{
    for (int job = 2; job <= options->deck->jobs.count; job++)
        g_string_append_printf(out, "extern const GpModel gp_job_%d;\n", job);
    g_string_append(out, "const GpModel *const gp_jobs[] = {");
    for (int job = 1; job <= options->deck->jobs.count; job++)
        g_string_append_printf(out, "&gp_job_%d, ", job);
    g_string_append(out, "NULL};\n");
}

static void write_heading(Emitter *e, GString *out)
{
    /* Such a model's time goes to jumps and calls, which no further pass would remove. */
    if (e->is_vast)
        g_string_append(out,
                        "#pragma GCC optimize(\"O1,no-tree-pta,no-tree-dominator-opts,no-tree-dse,"
                        "no-inline-functions-called-once\")\n");
    g_string_append_printf(out,
                           "#define GP_TRAITS %#x\n#define GP_PARAMETER_SLOTS %d\n"
                           "#define GP_BLOCK_COUNT %d\n#define GP_SLOT_COUNT %d\n"
                           "#define GP_SHORTCUT_COUNT %d\n%s"
                           "#include \"gpssc.h\"\n",
                           e->facts->traits, e->facts->parameter_slots, e->model->blocks.count,
                           e->slots.count, e->shortcut_count,
                           e->shares_code ? "#define GP_SHARE_CODE\n" : "");
    if (has_homes(e))
        g_string_append_printf(out, "\ntypedef struct {\n%s%s} GpHomes;\n", e->cells->str,
                               e->homes->str);
}

Emitted emit_model(const Facts *facts, const EmitOptions *options)
{
    const Model *model = facts->model;
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autoptr(GString) homes = g_string_new(NULL);
    g_autoptr(GString) declarations = g_string_new("\n");
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GHashTable) range_counters = g_hash_table_new(NULL, NULL);
    Emitter *e = &(Emitter){.arena = model->arena,
                            .model = model,
                            .options = *options,
                            .declarations = declarations,
                            .functions = functions,
                            .range_counters = range_counters,
                            .facts = facts,
                            .cells = cells,
                            .homes = homes};
    e->references = arena_string_map(e->arena);
    e->script =
        script_new(e->arena, e->references, model->formulas.count + model->procedures.count);
    begin_tables(e);
    e->shapes = arena_string_map(e->arena);
    e->used_columns = arena_string_map(e->arena);
    e->evaluators = arena_string_map(e->arena);
    add_block_sites(e);
    emit_formulas(e);
    emit_procedures(e);
    emit_command_list(e);
    emit_generators(e);
    emit_parts(e);
    g_autoptr(GString) blocks = block_rows(e);
    if (e->steady_count)
        g_string_append_printf(homes, "    GpSteady steady[%d];\n", e->steady_count);

    GString *out = g_string_new("/* Translated from GPSS by gpssc. */\n");
    write_heading(e, out);
    write_names(e, out);
    g_string_append(out, declarations->str);
    write_columns(e, out);
    g_string_append_printf(out, "%s\n#line 1 \"(tables)\"", functions->str);
    script_write(e->script, out);
    write_array(out, "const GpBlockInfo blocks", blocks->str);
    write_table(out, "const char *const files", &e->files);
    write_table(out, "const GpSite sites", &e->sites);
    write_table(out, "const GpSlotInfo slots", &e->slots);
    write_table(out, "const char *const strings", &e->strings);
    write_table(out, "const GpSettingInfo settings", &e->settings);
    write_array(out, "const GpDataTarget targets", data_target_rows(e));
    write_code_tables(e, out);
    write_measurability(e, out);
    write_listing(e, out);
    write_digests(e, out);
    write_model(e, out);
    if (options->job == 1)
        write_jobs(options, out);
    return (Emitted){arena_adopt(model->arena, g_string_free(out, FALSE), g_free),
                     digest(e, model->dialect)};
}
