#include "options/options.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files/ledger.h"
#include "language/command_line.h"
#include "os/files.h"
#include "results/complaint.h"
#include "results/digits.h"
#include "results/shell.h"
#include "results/study.h"

static const GpOptionInfo table[] = {
#define GP_OPTION(name, argument, flags, help, reading) {name, argument, flags, help},
#include "language/options.def"
};

enum { HELP_COLUMN = 26 };

void gp_print_options(FILE *out)
{
    for (const GpOptionInfo *it = table; it < table + GP_COUNT_OF(table); it++)
        fprintf(out, "  %s %-*s %s\n", it->name, HELP_COLUMN - (int)strlen(it->name) - 1,
                it->argument ? it->argument : "", it->help);
}

bool gp_option_has(const char *name, unsigned flag)
{
    for (const GpOptionInfo *it = table; it < table + GP_COUNT_OF(table); it++)
        if (strcmp(name, it->name) == 0)
            return it->flags & flag;
    return false;
}

/* Also in the form 1e6. */
static bool read_whole(const char *name, const char *text, int64_t least, int64_t most,
                       int64_t *whole)
{
    char *end = NULL;
    errno = 0;
    *whole = strtoll(text, &end, 10);
    if (end > text && *end) {
        double number = strtod(text, &end);
        if (number >= 0 && number <= (double)GP_MAX_COUNT)
            *whole = (int64_t)number;
        if ((double)*whole != number)
            errno = ERANGE;
    }
    if (errno || *end || *whole < least || *whole > most)
        return gp_complain("%s needs a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                           name, least, most, text);
    return true;
}

static bool allow_folder(GpOptions *options, const char *path)
{
    if (gp_file_status(path).kind != GP_FOLDER)
        return gp_complain("--allow-folder needs a folder, and '%s' is none", path);
    GP_PUSH(options->folders, path);
    return true;
}

static bool read_warmup(GpOptions *options, const char *text)
{
    char *end = NULL;
    options->finds_warmup = strcasecmp(text, "auto") == 0;
    options->warmup = strtod(text, &end) + 0.0;
    return options->finds_warmup || (!*end && options->warmup >= 0 && isfinite(options->warmup)) ||
           gp_complain("--warmup needs a time that is not negative, or 'auto', not '%s'", text);
}

static bool read_real(const char *name, const char *text, const char *what, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return (!*end && *number >= 0) || gp_complain("%s needs %s, not '%s'", name, what, text);
}

static bool read_precision(GpOptions *options, const char *text)
{
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_percent = *end == '%';
    options->precision = is_percent ? number / 100 : number;
    return (!end[is_percent] && options->precision > 0 && options->precision < 1) ||
           gp_complain("--precision needs a share of the mean between 0%% and 100%%, such as 1%%, "
                       "not '%s'",
                       text);
}

static bool read_shard(GpOptions *options, const char *text)
{
    char *end = NULL;
    options->shard = strtoll(text, &end, 10);
    options->shard_count = *end == '/' ? strtoll(end + 1, &end, 10) : 0;
    return (!*end && options->shard >= 1 && options->shard <= options->shard_count &&
            options->shard_count <= GP_MAX_SHARDS) ||
           gp_complain("--shard needs I/N, with I from 1 to N and N at most %d, not '%s'",
                       GP_MAX_SHARDS, text);
}

static bool read_format(GpOptions *options, const char *text)
{
    return gp_choose_format(&options->outputs, text);
}

static bool read_output(GpOptions *options, const char *text)
{
    return gp_add_output(&options->outputs, text);
}

static bool trace_xact(GpOptions *options, const char *text)
{
    int64_t xact = 0;
    bool is_read = read_whole("--trace-transaction", text, 1, INT64_MAX, &xact);
    GP_PUSH(options->trace_limits.xacts, xact);
    return is_read;
}

static bool trace_block(GpOptions *options, const char *text)
{
    return gp_limit_trace_to_block(&options->trace_limits, text);
}

static bool trace_span(GpOptions *options, const char *text)
{
    return gp_limit_trace_to_span(&options->trace_limits, text);
}

typedef struct {
    GpTexts *texts;
    const char *words, *name;
} Speller;

static void spell_word(Speller *speller, const char *word)
{
    if (word)
        speller->words = gp_append_option(speller->texts, speller->words, speller->name, word);
}

static void spell_words(Speller *speller, GpWords words)
{
    for (size_t i = 0; i < words.count; i++)
        spell_word(speller, words.items[i]);
}

static void spell_number(Speller *speller, double number, double usual)
{
    GpDigits digits;
    if (number != usual)
        spell_word(speller, gp_exact_digits(&digits, number));
}

static void spell_flag(Speller *speller, bool is_set)
{
    if (is_set)
        speller->words = gp_keep(speller->texts, "%s%s%s", speller->words,
                                 *speller->words ? " " : "", speller->name);
}

static void spell_folders(Speller *speller, const GpOptions *options)
{
    spell_words(speller, options->folders);
}

static void spell_warmup(Speller *speller, const GpOptions *options)
{
    if (options->finds_warmup)
        spell_word(speller, "auto");
    else
        spell_number(speller, options->warmup, 0);
}

static void spell_precision(Speller *speller, const GpOptions *options)
{
    if (options->precision > 0)
        spell_word(speller, gp_keep(speller->texts, "%.15g%%", 100 * options->precision));
}

/* How each row is read. A field is given by its place in GpOptions. */
static const struct Reading {
    enum { BY_FUNCTION, AS_FLAG, AS_WORD, AS_WORDS, AS_WHOLE, AS_REAL } kind;
    size_t field, has_field;
    double usual;
    int64_t least, most;
    const char *what;
    bool (*read)(GpOptions *options, const char *text);
    void (*spell)(Speller *speller, const GpOptions *options);
} readings[] = {
#define AT(name) offsetof(GpOptions, name)
#define FLAG(name) AS_FLAG, .field = AT(name)
#define WORD(name) AS_WORD, .field = AT(name)
#define WORDS(name) AS_WORDS, .field = AT(name)
#define WHOLE(name, low, high, usual) AS_WHOLE, AT(name), AT(has_##name), usual, low, .most = high
#define REAL(name, words, usual) AS_REAL, AT(name), AT(has_##name), usual, .what = words
#define BY(reader, speller) .read = reader, .spell = speller
#define GP_OPTION(name, argument, flags, help, reading) {reading},
#include "language/options.def"
};

#define FIELD(type, options, place) (*(type *)(void *)((char *)(options) + (place)))

static bool apply(GpOptions *options, const GpTypedOption *typed)
{
    const struct Reading *it = &readings[typed->info - table];
    if (it->has_field)
        FIELD(bool, options, it->has_field) = true;
    switch (it->kind) {
    case AS_FLAG:
        return FIELD(bool, options, it->field) = true;
    case AS_WORD:
        FIELD(const char *, options, it->field) = typed->value;
        return true;
    case AS_WORDS:
        GP_PUSH(FIELD(GpWords, options, it->field), typed->value);
        return true;
    case AS_WHOLE:
        return read_whole(typed->name, typed->value, it->least, it->most,
                          &FIELD(int64_t, options, it->field));
    case AS_REAL:
        return read_real(typed->name, typed->value, it->what, &FIELD(double, options, it->field));
    default:
        return it->read(options, typed->value);
    }
}

const char *gp_spell_options(const GpOptions *options, unsigned flag, const char *words,
                             GpTexts *texts)
{
    Speller speller = {texts, words, NULL};
    for (size_t row = 0; row < GP_COUNT_OF(table); row++) {
        const struct Reading *it = &readings[row];
        speller.name = table[row].name;
        if (!(table[row].flags & flag))
            continue;
        if (it->kind == AS_FLAG)
            spell_flag(&speller, FIELD(bool, options, it->field));
        else if (it->kind == AS_WORD)
            spell_word(&speller, FIELD(const char *, options, it->field));
        else if (it->kind == AS_WORDS)
            spell_words(&speller, FIELD(GpWords, options, it->field));
        else if (it->kind == AS_WHOLE)
            spell_number(&speller, (double)FIELD(int64_t, options, it->field), it->usual);
        else if (it->kind == AS_REAL)
            spell_number(&speller, FIELD(double, options, it->field), it->usual);
        else
            it->spell(&speller, options);
    }
    return speller.words;
}

static bool take(GpOptions *options, const GpTypedOption *typed)
{
    if (!apply(options, typed))
        return false;
    GP_PUSH(options->given, (GpGiven){typed->info->name, typed->value});
    return true;
}

bool gp_add_option(GpOptions *options, const char *name, const char *value)
{
    GpTypedOption typed;
    gp_take_option((char *[]){(char *)name, (char *)value, NULL}, table, GP_COUNT_OF(table),
                   &typed);
    return *typed.fault ? gp_complain("%s", typed.fault) : take(options, &typed);
}

bool gp_parse_options(GpOptions *options, char **words)
{
    *options = (GpOptions){0};
    for (const struct Reading *it = readings; it < readings + GP_COUNT_OF(readings); it++) {
        if (it->kind == AS_WHOLE)
            FIELD(int64_t, options, it->field) = (int64_t)it->usual;
        else if (it->kind == AS_REAL)
            FIELD(double, options, it->field) = it->usual;
    }
    for (GpTypedOption typed; *words; words += typed.word_count) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return options->wants_help = true;
        gp_take_option(words, table, GP_COUNT_OF(table), &typed);
        if (!typed.info && typed.spelling.best)
            return gp_complain("unknown option '%s'; did you mean '%s'?", typed.name,
                               typed.spelling.best);
        if (!typed.info)
            return gp_complain("unknown option '%s'; see --help", typed.name);
        if (*typed.fault)
            return gp_complain("%s", typed.fault);
        if (!take(options, &typed))
            return false;
    }
    GP_PUSH(options->folders, NULL);
    for (size_t i = 0; i < options->given.count && !options->log_file; i++)
        options->traces |= gp_option_has(options->given.items[i].name, GP_FILTERS);
    options->outputs.shows_page = options->opens_report;
    options->outputs.log_path = options->log_file;
    options->outputs.ledger = gp_new_ledger();
    if (options->checkpoint)
        gp_reserve_checkpoint(options->outputs.ledger, options->checkpoint);
    return true;
}

void gp_free_options(GpOptions *options)
{
    free(options->given.items);
    free(options->resumed.body);
    free(options->folders.items);
    for (const struct Reading *it = readings; it < readings + GP_COUNT_OF(readings); it++)
        if (it->kind == AS_WORDS)
            free(FIELD(GpWords, options, it->field).items);
    gp_free_trace_limits(&options->trace_limits);
    free(options->outputs.files.items);
    gp_free_ledger(options->outputs.ledger);
}

GpRunOptions gp_run_options(const GpOptions *options)
{
    return (GpRunOptions){.seed = (uint64_t)options->seed,
                          .replication = options->replay ? (uint64_t)options->replay - 1 : 0,
                          .max_xacts = options->max_xacts,
                          .start = options->start,
                          .traces_all = options->traces,
                          .trace_limits = &options->trace_limits,
                          .ledger = options->outputs.ledger,
                          .allowed_folders = options->folders.items};
}
