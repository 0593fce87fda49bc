/* The words for a block, a command or a directive, chosen by what is written after it. */
#include <string.h>

#include "help/compose.h"
#include "language/operands.h"
#include "syntax/operations.h"

typedef struct {
    Arena *arena;
    Help *help;
    const Row *entry; /* whose details describe the operands */
    GpDialect dialect;
    GpShape shapes[GP_SHAPE_COUNT];
} Statement;

static void add_keyword(const Statement *statement, HelpPart *part, int index, const char *word)
{
    Arena *arena = statement->arena;
    HelpKeyword *keyword = ARENA_NEW(arena, HelpKeyword);
    *keyword =
        (HelpKeyword){arena_copy(arena, word, strlen(word)), help_on_common_keyword(arena, word)};
    for (const Row *row = statement->entry + 1; is_detail(row); row++)
        if (row->kind == ROW_KEYWORD && row->index == index && strcmp(row->name, word) == 0)
            keyword->text = row->text;
    LIST_PUSH(arena, part->keywords, keyword);
}

static void add_keywords(const Statement *statement, HelpPart *part, int index, GpPattern pattern)
{
    GpRelation relation;
    for (const Row *row = help_rows; gp_offers(&pattern, "relation") && row->kind; row++)
        if (row->kind == ROW_COMMON_KEYWORD && gp_find_relation(row->name, &relation) &&
            relation < GP_MIN)
            add_keyword(statement, part, index, row->name);
    if (gp_offers(&pattern, "state")) {
#define GP_STATE(word, id) add_keyword(statement, part, index, word);
#include "language/states.def"
    }
    for (int i = 0; *pattern.choices[i]; i++)
        if (g_ascii_isupper(*pattern.choices[i]))
            add_keyword(statement, part, index, pattern.choices[i]);
}

/* The text may be unfinished, so this goes by its first characters and not by the grammar. */
static GpShape shape_of(const Statement *statement, const HelpPart *part, const char *text)
{
    char *word = arena_adopt(statement->arena, g_ascii_strup(text ? text : "", -1), g_free);
    size_t length = strlen(g_strstrip(word));
    GpShape shape = {.kind = length ? GP_IS_COMPUTED : GP_LEFT_OUT, .word = word};
    if (length && strchr("+-", word[length - 1])) {
        shape.sign = word[length - 1];
        word[length - 1] = '\0';
    }
    size_t letters = strspn(word, G_CSET_A_2_Z);
    GpSna sna;
    if (help_on_keyword(part, word)) {
        shape.kind = GP_IS_KEYWORD;
    } else if (word[letters] && strchr("$*(" G_CSET_DIGITS, word[letters]) &&
               gp_find_sna(word, letters, statement->dialect, &sna)) {
        shape.kind = GP_IS_SNA;
        shape.word = gp_snas[sna].spelling;
    }
    return shape;
}

static HelpPart *part_of_pattern(Statement *statement, int index, const char **words,
                                 const char *text)
{
    GpPattern pattern = gp_read_pattern(words);
    HelpPart *part = ARENA_NEW(statement->arena, HelpPart);
    part->is_optional = pattern.is_optional;
    part->repeats = pattern.repeats;
    add_keywords(statement, part, index, pattern);
    GpShape shape = shape_of(statement, part, text);
    if (shape.kind == GP_IS_KEYWORD)
        add_detail(statement->arena, statement->help,
                   arena_printf(statement->arena, "`%s`: %s", shape.word,
                                help_on_keyword(part, shape.word)));
    if (index != GP_OPERATOR_WORD || shape.kind == GP_IS_KEYWORD)
        statement->shapes[index] = shape;
    return part;
}

static void read_patterns(Statement *statement, const GpVerbInfo *verb, Written written)
{
    Help *help = statement->help;
    if (*verb->operators)
        help->operator= part_of_pattern(statement, GP_OPERATOR_WORD,
                                        &(const char *){verb->operators}, written.operator);
    for (const char *words = verb->operands; *words;) {
        int index = help->parts.count;
        HelpPart *part = part_of_pattern(statement, index, &words,
                                         index < written.count ? written.operands[index] : NULL);
        LIST_PUSH(statement->arena, help->parts, part);
    }
}

static bool fits(const Statement *statement, const Row *row)
{
    GpRule rule = {.dialects = row->dialects, .condition = row->condition ? row->condition : ""};
    return gp_rule_holds(&rule, statement->shapes, statement->dialect);
}

static void read_details(const Statement *statement)
{
    Arena *arena = statement->arena;
    Help *help = statement->help;
    for (const Row *row = statement->entry + 1; is_detail(row); row++) {
        if ((row->kind != ROW_PART && row->kind != ROW_OPERAND) || !fits(statement, row))
            continue;
        const char *text = row_text(arena, row, 1U << statement->dialect);
        if (row->kind == ROW_PART) {
            LIST_PUSH(arena, help->parts, part_new(arena, row->name, text));
            continue;
        }
        HelpPart *part =
            row->index == GP_OPERATOR_WORD ? help->operator: help->parts.items[row->index];
        part->name = row->name;
        part->text = text;
    }
}

static void write_form(const Statement *statement)
{
    Help *help = statement->help;
    if (help->operator)
        write_part(statement->arena, help, " ", help->operator);
    FOR_EACH (HelpPart, part, help->parts) {
        if (statement->entry->kind == ROW_VERB)
            part->letter = (char)('A' + part_index);
        write_part(statement->arena, help, part_index ? "," : " ", part);
    }
}

/* NULL for a statement that gpssc runs. */
static const char *fate_of(Action action)
{
    switch (action) {
    case ACTION_IGNORE:
        return "gpssc ignores it.";
    case ACTION_DISPLAY:
        return "In gpssc it is a block that does nothing, and a note says so.";
    case ACTION_SCREEN:
        return "gpssc skips it, with a note.";
    case ACTION_FOREIGN:
        return "gpssc refuses it, because it runs code from outside the model.";
    case ACTION_REFUSE:
        return "gpssc refuses it.";
    default:
        return NULL;
    }
}

static const char *kind_of(Operation operation)
{
    if (operation.action == ACTION_VERB)
        return is_block(operation) ? "block" : "command";
    bool is_control = operation.action != ACTION_PROCEDURE && !fate_of(operation.action);
    return is_control ? "control statement" : "statement";
}

bool describe_statement(Arena *arena, Help *help, const Row *entry, unsigned dialects,
                        Written written)
{
    if (entry->kind == ROW_VERB)
        help->dialects = gp_verbs[entry->index].dialects;
    dialects &= help->dialects;
    if (!dialects)
        return false;
    Operation operation = find_operation(text_pinned(entry->name, (Span){0}), dialects);
    help->kind = kind_of(operation);
    if (entry->kind == ROW_VERB)
        help->summary = as_sentence(arena, gp_verbs[entry->index].help);
    if (is_definition(operation))
        help->form = arena_printf(arena, "name %s", entry->name);
    if (fate_of(operation.action))
        add_detail(arena, help, fate_of(operation.action));

    /* A block such as BLET has the operands of the statement that it performs. */
    Operation performed = control_form(operation);
    if (performed.name != operation.name && !is_detail(entry + 1))
        entry = find_row(performed.action == ACTION_VERB ? ROW_VERB : ROW_DIRECTIVE, performed.name,
                         dialects);
    Statement statement = {arena, help, entry, (GpDialect)g_bit_nth_lsf(dialects, -1), {{0}}};
    if (entry->kind == ROW_VERB)
        read_patterns(&statement, &gp_verbs[entry->index], written);
    read_details(&statement);
    write_form(&statement);
    return true;
}
