/* Collects messages, and prints each with the line that it is about. */
#include "source/diagnostics.h"

#include <string.h>

/* In bytes, on each side of the caret: the rest of a long line is left out. */
enum { EXCERPT_REACH = 120, TAB_WIDTH = 8 };
enum { HINT_LIMIT = 100, MESSAGE_LIMIT = 1000 };

const WarningInfo warning_infos[WARNING_COUNT] = {
#define WARNING(id, name, help) {name, help},
#include "source/warnings.def"
};

struct Diagnostics {
    Arena *arena;
    MessageList messages;
    GHashTable *seen;
    GHashTable *file_ranks; /* by path, from 1, in the order of their first messages */
    WarningOptions options;
    int error_count, dropped_count;
    Fix fix; /* for the next message */
    Span fix_place;
};

static bool skip(const char **word, const char *prefix)
{
    bool is_there = g_str_has_prefix(*word, prefix);
    *word += is_there ? strlen(prefix) : 0;
    return is_there;
}

/* The bit of the warning, or 0. */
static unsigned find_warning(GpSpelling *spelling)
{
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (g_str_equal(spelling->typed, warning_infos[warning].name))
            return 1U << warning;
        gp_spelling_offer(spelling, warning_infos[warning].name);
    }
    return 0;
}

bool apply_warning_option(const char *word, WarningOptions *options, GpSpelling *spelling)
{
    skip(&word, "-W");
    bool is_negated = skip(&word, "no-");
    bool is_all = g_str_equal(word, "all") || g_str_equal(word, "error");
    bool is_fatality = g_str_equal(word, "error") || skip(&word, "error=");
    *spelling = (GpSpelling){.typed = word};
    unsigned chosen = is_all ? (1U << WARNING_COUNT) - 1 : find_warning(spelling);
    if (is_fatality)
        options->fatal = is_negated ? options->fatal & ~chosen : options->fatal | chosen;
    if (!is_fatality || (!is_negated && !is_all))
        options->off = is_negated ? options->off | chosen : options->off & ~chosen;
    return chosen != 0;
}

Diagnostics *diagnostics_new(Arena *arena)
{
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics);
    diagnostics->arena = arena;
    diagnostics->seen = arena_string_map(arena);
    diagnostics->file_ranks = arena_string_map(arena);
    return diagnostics;
}

void diagnostics_configure(Diagnostics *diagnostics, WarningOptions options)
{
    diagnostics->options = options;
}

bool diagnostics_want_hints(const Diagnostics *diagnostics)
{
    return diagnostics->messages.count < HINT_LIMIT;
}

int diagnostics_error_count(const Diagnostics *diagnostics)
{
    return diagnostics->error_count;
}

static int rank_file(Diagnostics *diagnostics, const SourceFile *file)
{
    if (!file)
        return 0;
    GHashTable *ranks = diagnostics->file_ranks;
    if (!g_hash_table_contains(ranks, file->path))
        g_hash_table_insert(ranks, (char *)file->path,
                            GUINT_TO_POINTER(g_hash_table_size(ranks) + 1));
    return GPOINTER_TO_INT(g_hash_table_lookup(ranks, file->path));
}

void offer_fix(Diagnostics *diagnostics, Span place, Fix fix)
{
    diagnostics->fix = fix.span.file ? fix : (Fix){0};
    diagnostics->fix_place = place;
}

static Fix take_fix(Diagnostics *diagnostics, Span span)
{
    Fix fix = diagnostics->fix;
    Span place = diagnostics->fix_place;
    diagnostics->fix = (Fix){0};
    return place.file == span.file && place.offset == span.offset ? fix : (Fix){0};
}

/* Returns false if the same was said before. */
G_GNUC_PRINTF(5, 0)
static bool add(Diagnostics *diagnostics, Span span, const char *severity,
                const WarningInfo *warning, const char *format, va_list arguments)
{
    /* Neither a note nor the first error is ever crowded out. */
    bool is_vital = *severity == 'n' || (*severity == 'e' && !diagnostics->error_count);
    if (diagnostics->messages.count >= MESSAGE_LIMIT && !is_vital) {
        diagnostics->dropped_count++;
        return true;
    }
    Arena *arena = diagnostics->arena;
    Message *message = ARENA_NEW(arena, Message);
    *message = (Message){span,
                         severity,
                         arena_vprintf(arena, format, arguments),
                         warning,
                         take_fix(diagnostics, span),
                         rank_file(diagnostics, span.file),
                         diagnostics->messages.count};
    char *key = arena_printf(arena, "%d %d %s %s", message->file_rank, span.offset, severity,
                             message->text);
    if (!g_hash_table_add(diagnostics->seen, key))
        return false;
    LIST_PUSH(arena, diagnostics->messages, message);
    return true;
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics->error_count += add(diagnostics, span, "error", NULL, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...)
{
    if (diagnostics->options.off & 1U << warning) {
        take_fix(diagnostics, span);
        return;
    }
    bool is_fatal = diagnostics->options.fatal & 1U << warning;
    va_list arguments;
    va_start(arguments, format);
    bool is_new = add(diagnostics, span, is_fatal ? "error" : "warning", &warning_infos[warning],
                      format, arguments);
    diagnostics->error_count += is_new && is_fatal;
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, span, "note", NULL, format, arguments);
    va_end(arguments);
}

/* Appends one character in a form that is safe on a terminal, and returns its width there. */
static int show_character(GString *out, const char *text, int column)
{
    if (*text == '\t') {
        int width = TAB_WIDTH - column % TAB_WIDTH;
        g_string_append_printf(out, "%*s", width, "");
        return width;
    }
    gunichar character = g_utf8_get_char_validated(text, -1);
    if (!g_unichar_validate(character) || !g_unichar_isprint(character))
        character = '?';
    g_string_append_unichar(out, character);
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

static void show_text(GString *out, const char *text)
{
    for (int column = 0; *text; text += character_length(text))
        column += show_character(out, text, column);
}

static void show_excerpt(GString *out, Span span, int line)
{
    static const char ellipsis[] = "...";
    const SourceFile *file = span.file;
    int line_start = file->line_starts[line - 1];
    int next_line = line < file->line_count ? file->line_starts[line] : file->length;
    int line_end = MAX(line_start, next_line - 1);
    int caret = character_start(file, CLAMP(span.offset, line_start, line_end));
    int from = character_start(file, MAX(line_start, caret - EXCERPT_REACH));
    int to = MIN(line_end, caret + EXCERPT_REACH);

    const char *lead = from > line_start ? ellipsis : "";
    int margin = MAX(5, snprintf(NULL, 0, "%d", line));
    g_string_append_printf(out, "%*d | %s", margin, line, lead);
    int column = (int)strlen(lead);
    int caret_column = column;
    int end_column = column;
    for (int at = from; at < to; at += character_length(file->text + at)) {
        column += show_character(out, file->text + at, column);
        if (at < caret)
            caret_column = column;
        if (at - caret < span.length)
            end_column = column;
    }
    g_string_append_printf(out, "%s\n%*s | %*s^", to < line_end ? ellipsis : "", margin, "",
                           caret_column, "");
    for (int i = caret_column + 1; i < end_column; i++)
        g_string_append_c(out, '~');
    g_string_append_c(out, '\n');
}

static void print_message(const Message *message, FILE *out)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const SourceFile *file = message->span.file;
    Position position = {0};
    show_text(text, file ? file->path : "gpssc");
    if (file) {
        position = span_position(message->span);
        g_string_append_printf(text, ":%d:%d", position.line, position.column);
    }
    g_string_append_printf(text, ": %s: ", message->severity);
    show_text(text, message->text);
    if (message->warning)
        g_string_append_printf(text, " [-W%s%s]", *message->severity == 'e' ? "error=" : "",
                               message->warning->name);
    g_string_append_c(text, '\n');
    if (file)
        show_excerpt(text, message->span, position.line);
    fputs(text->str, out);
}

static int compare_places(const void *left, const void *right)
{
    const Message *a = *(Message *const *)left;
    const Message *b = *(Message *const *)right;
    if (a->file_rank != b->file_rank)
        return a->file_rank - b->file_rank;
    if (a->span.offset != b->span.offset)
        return a->span.offset - b->span.offset;
    return a->rank - b->rank;
}

MessageList diagnostics_messages(Diagnostics *diagnostics)
{
    MessageList messages = diagnostics->messages;
    if (messages.count)
        qsort(messages.items, (size_t)messages.count, sizeof(Message *), compare_places);
    return messages;
}

void diagnostics_print(Diagnostics *diagnostics, FILE *out)
{
    diagnostics_print_as(diagnostics, NULL, out);
}

void diagnostics_print_as(Diagnostics *diagnostics, GHashTable *stand_ins, FILE *out)
{
    MessageList messages = diagnostics_messages(diagnostics);
    FOR_EACH (Message, message, messages) {
        Message shown = *message;
        if (stand_ins)
            shown.span.file = g_hash_table_lookup(stand_ins, shown.span.file);
        print_message(&shown, out);
    }
    if (diagnostics->dropped_count)
        fprintf(out, "gpssc: %d more messages are left out\n", diagnostics->dropped_count);
}
