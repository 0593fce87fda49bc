/* Rewrites the generated tables in the pages that it is given. Such a table follows a line like
 * <!-- make manual: flow -->, which names a TOPIC of compiler/help/. */
#include <stdio.h>
#include <string.h>

#include "help/rows.h"
#include "language/operands.h"

#define MARK_START "<!-- make manual: "
#define MARK_END " -->"

typedef struct {
    Arena *arena;
    GString *page;
    GHashTable *placed; /* the topics that have their table */
} Writer;

/* "op=M|NM" is "if op is `M` or `NM`". A first term with no forms, as in "A !A=BOTH", rules out
 * keywords. */
static const char *condition_in_words(Arena *arena, const char *condition)
{
    int length = (int)strcspn(condition, "= ");
    const char *text = arena_printf(arena, "if %.*s", length, condition);
    if (condition[length] != '=')
        return arena_printf(arena, "%s is a value", text);
    const char *list = condition + length + 1;
    char **forms = arena_adopt(arena, g_strsplit(list, "|", -1), (GDestroyNotify)g_strfreev);
    for (int i = 0; forms[i]; i++) {
        const char *verb = g_ascii_isalpha(*list) ? " is" : " ends in";
        const char *form = g_ascii_islower(*forms[i]) ? arena_printf(arena, "a %s", forms[i])
                           : strchr(forms[i], '$')    ? arena_printf(arena, "`%sName`", forms[i])
                                                      : arena_printf(arena, "`%s`", forms[i]);
        text = arena_printf(arena, "%s%s %s", text, !i ? verb : forms[i + 1] ? "," : " or", form);
    }
    return text;
}

static void write_detail(const Writer *writer, const Row *row, const Help *help, char letter)
{
    Arena *arena = writer->arena;
    const char *subject =
        row->index == GP_OPERATOR_WORD ? "op" : arena_printf(arena, "%c", letter + row->index);
    const char *name = row->name + (*row->name == '[');
    name = arena_copy(arena, name, strcspn(name, "]."));
    const char *label = row->kind == ROW_KEYWORD ? arena_printf(arena, "%s is `%s`", subject, name)
                        : letter                 ? arena_printf(arena, "%s: %s", subject, name)
                                                 : arena_printf(arena, "`%s`", name);
    if (row->condition)
        label = arena_printf(arena, "%s, %s", label, condition_in_words(arena, row->condition));
    if (help->dialects & ~row->dialects)
        label = arena_printf(arena, "%s, in %s", label, name_dialects(arena, row->dialects));
    g_string_append_printf(writer->page, "| %s | %s |\n", label,
                           row_text(arena, row, help->dialects));
}

static void write_details(const Writer *writer, const Row *entry, const Help *help)
{
    int count = 0; /* of the operands so far */
    for (const Row *row = entry + 1; is_detail(row); row++) {
        int first = row->kind == ROW_PART ? 'A' + count++ : 'A';
        if (row->kind == ROW_OPERAND && row->index != GP_OPERATOR_WORD)
            count = MAX(count, row->index + 1);
        if (row->kind != ROW_NOTE)
            write_detail(writer, row, help, (char)(entry->kind == ROW_VERB ? first : 0));
    }
}

/* The rows below it name the operands, so a verb's form keeps only their letters. */
static const char *short_form(Arena *arena, const Help *help)
{
    GString *form = g_string_new(help->form);
    for (int i = help->parts.count; i-- > 0;) {
        const HelpPart *part = help->parts.items[i];
        if (part->letter)
            g_string_erase(form, part->start + part->is_optional + 1,
                           (gssize)strlen(part->name) + 1);
    }
    const HelpPart *word = help->operator;
    if (word) {
        g_string_erase(form, word->start + word->is_optional, (gssize)strlen(word->name));
        g_string_insert(form, word->start + word->is_optional, "op");
    }
    return arena_adopt(arena, g_string_free(form, false), g_free);
}

static void write_entry(const Writer *writer, const Row *entry, const Row *topic)
{
    Arena *arena = writer->arena;
    const Help *help = help_on_entry(arena, entry, GP_ALL, (Written){0});
    bool is_statement = entry->kind != ROW_ROUTINE && entry->kind != ROW_SNA;
    g_string_append_printf(
        writer->page, is_statement ? "| **`%s`** | **%s**%s%s" : "| `%s` | %s%s%s",
        short_form(arena, help), help->summary, *help->details ? " " : "", help->details);
    if (help->dialects != topic->dialects)
        g_string_append_printf(writer->page, " In %s only.", name_dialects(arena, help->dialects));
    if (entry->kind == ROW_ROUTINE) {
        g_string_append(writer->page, " |");
        /* The page explains the stream once for all the distributions. */
        FOR_EACH (HelpPart, part, help->parts)
            if (part_index || !entry->summary)
                g_string_append_printf(writer->page, " `%s`: %s", part->name, part->text);
    }
    g_string_append(writer->page, " |\n");
    if (is_statement)
        write_details(writer, entry, help);
}

static void write_keyword(const Writer *writer, const char *word)
{
    g_string_append_printf(writer->page, "| `%s` | %s |\n", word,
                           help_on_common_keyword(writer->arena, word));
}

static void write_table(const Writer *writer, const Row *topic)
{
    static const char *const heads[] = {
        [ROW_COMMON_KEYWORD] = "| Word | Meaning |\n|---|---|\n",
        [ROW_VERB] = "| Statement or operand | Meaning |\n|---|---|\n",
        [ROW_DIRECTIVE] = "| Statement or operand | Meaning |\n|---|---|\n",
        [ROW_ROUTINE] = "| Call | Meaning | Arguments |\n|---|---|---|\n",
        [ROW_SNA] = "| SNA | Value |\n|---|---|\n"};
    g_string_append(writer->page, heads[topic[1].kind]);
    for (const Row *row = topic + 1; row->kind > ROW_TOPIC; row++) {
        if (row->kind == ROW_COMMON_KEYWORD)
            write_keyword(writer, row->name);
        else if (!is_detail(row))
            write_entry(writer, row, topic);
    }
    if (topic[1].kind == ROW_COMMON_KEYWORD) {
#define GP_STATE(word, id) write_keyword(writer, word);
#include "language/states.def"
    }
}

/* Each of these returns what is wrong, or NULL. */
static const char *place_table(const Writer *writer, const char *mark)
{
    const char *name = arena_copy(writer->arena, mark + strlen(MARK_START),
                                  strlen(mark) - strlen(MARK_START MARK_END));
    const Row *topic = find_row(ROW_TOPIC, name, GP_ALL);
    if (!topic || !g_hash_table_add(writer->placed, (void *)topic))
        return arena_printf(writer->arena, "the topic '%s' is unknown, or has two tables", name);
    write_table(writer, topic);
    return NULL;
}

static const char *rewrite(const Writer *writer, const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return arena_printf(writer->arena, "cannot read %s", path);
    arena_adopt(writer->arena, text, g_free);
    char **line =
        arena_adopt(writer->arena, g_strsplit(text, "\n", -1), (GDestroyNotify)g_strfreev);
    g_string_truncate(writer->page, 0);
    for (bool is_generated = false; *line; line++) {
        if (is_generated && **line == '|')
            continue;
        g_string_append_printf(writer->page, line[1] ? "%s\n" : "%s", *line);
        is_generated = g_str_has_prefix(*line, MARK_START) &&
                       g_str_has_suffix(*line + strlen(MARK_START), MARK_END);
        const char *error = is_generated ? place_table(writer, *line) : NULL;
        if (error)
            return error;
    }
    if (strcmp(text, writer->page->str) == 0 ||
        g_file_set_contents(path, writer->page->str, -1, NULL))
        return NULL;
    return arena_printf(writer->arena, "cannot write %s", path);
}

int main(int argc, char **argv)
{
    Arena *arena = arena_new();
    Writer writer = {arena, g_string_new(""), arena_pointer_map(arena)};
    const char *error = NULL;
    for (int i = 1; i < argc && !error; i++)
        error = rewrite(&writer, argv[i]);
    for (const Row *row = help_rows; row->kind && !error; row++)
        if (row->kind == ROW_TOPIC && !g_hash_table_contains(writer.placed, row))
            error = arena_printf(arena, "no page has a table for the topic '%s'", row->name);
    if (error)
        fprintf(stderr, "%s: %s\n", argv[0], error);
    g_string_free(writer.page, true);
    arena_free(arena);
    return error != NULL;
}
