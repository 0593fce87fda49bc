/* The words in compiler/help/ cover the language's tables, neither more nor less, and fit the
 * statement that is written. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "help/rows.h"
#include "language/operands.h"
#include "model/routines.h"
#include "syntax/operations.h"

typedef struct {
    const char *name;
    unsigned dialects;
} Word;

static const Word statements[] = {
#define GP_BLOCK(verb, dialects, ...) {#verb, dialects},
#include "language/blocks.def"
#define GP_COMMAND(verb, dialects, ...) {#verb, dialects},
#include "language/commands.def"
#define DIRECTIVE(word, dialects, ...) {word, dialects},
#include "syntax/directives.def"
};

static const Word routines[] = {
#define GP_PROCEDURE(name, function, dialects, ...) {name, dialects},
#include "language/procedures.def"
#define GP_DISTRIBUTION(NAME, name, dialects, ...) {#NAME, dialects},
#include "language/distributions.def"
};

static Arena *arena;

static void require(bool holds, const char *name, const char *complaint)
{
    if (!holds)
        fail_msg("%s %s", name, complaint);
}

static int count_rows(RowKind kind)
{
    int count = 0;
    for (const Row *row = help_rows; row->kind; row++)
        count += row->kind == kind;
    return count;
}

static bool is_prose(const char *text)
{
    return text && g_str_has_suffix(text, ".") && !strpbrk(text, "|\n");
}

static void check_part(const Help *help, const HelpPart *part)
{
    require(is_prose(part->text), help->name, "has an operand without words");
    const char *label =
        arena_copy(arena, help->form + part->start, (size_t)(part->end - part->start));
    require(part->name && strstr(label, part->name), help->name,
            "has an operand that is not in its form");
    FOR_EACH (HelpKeyword, keyword, part->keywords)
        require(is_prose(keyword->text), help->name, "has a keyword without words");
}

static void check_help(const Help *help, Word word, GpDialect dialect)
{
    if (!(word.dialects & 1U << dialect))
        return;
    require(help, word.name, "has no entry in compiler/help/");
    if (!help)
        return;
    require(help->dialects == word.dialects, word.name, "has words for other dialects");
    require(is_prose(help->summary) && (!*help->details || is_prose(help->details)), word.name,
            "is not described in sentences");
    if (help->operator)
        check_part(help, help->operator);
    FOR_EACH (HelpPart, part, help->parts)
        check_part(help, part);
}

static void every_statement_has_one_entry(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        Word word = statements[i];
        for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++) {
            const Help *help = help_on_statement(arena, word.name, dialect, (Written){0});
            Operation operation = find_operation(text_pinned(word.name, (Span){0}), 1U << dialect);
            check_help(help, word, dialect);
            assert_int_equal(help != NULL, operation.action != ACTION_UNKNOWN);
            if (help && operation.action > ACTION_VERB && operation.action < ACTION_IGNORE)
                require(!help->parts.count == (operation.needs == NEEDS_NONE), word.name,
                        "differs from its words in whether it has operands");
        }
    }
    assert_int_equal(count_rows(ROW_VERB) + count_rows(ROW_DIRECTIVE), G_N_ELEMENTS(statements));
}

static bool offers(const GpVerbInfo *verb, int index, const char *word)
{
    const char *words = index == GP_OPERATOR_WORD ? verb->operators : verb->operands;
    for (int i = 0; index != GP_OPERATOR_WORD && i < index; i++)
        gp_read_pattern(&words);
    GpPattern pattern = gp_read_pattern(&words);
    return word ? gp_offers(&pattern, word) : *pattern.choices[0] != '\0';
}

static void no_operand_or_keyword_is_surplus(void **state)
{
    (void)state;
    const Row *entry = help_rows;
    for (const Row *row = help_rows; row->kind; row++) {
        entry = is_detail(row) ? entry : row;
        if (row->kind == ROW_OPERAND || row->kind == ROW_KEYWORD)
            require(entry->kind == ROW_VERB && offers(&gp_verbs[entry->index], row->index,
                                                      row->kind == ROW_KEYWORD ? row->name : NULL),
                    entry->name, "has words for an operand or a keyword that it lacks");
    }
}

static void every_routine_has_one_entry(void **state)
{
    (void)state;
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(routines); i++) {
        Word word = routines[i];
        if (*word.name == '#')
            continue;
        count++;
        for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++) {
            const Help *help = help_on_routine(arena, word.name, dialect);
            const Routine *routine = find_routine(word.name, dialect);
            check_help(help, word, dialect);
            assert_int_equal(help != NULL, routine != NULL);
            if (!help || !routine)
                continue;
            int parts = routine->arguments != NULL;
            for (const Row *row = find_row(ROW_ROUTINE, word.name, GP_ALL) + 1; is_detail(row);
                 row++)
                parts++;
            require(routine_arity(routine) == (help->parts.items[0]->repeats ? -1 : parts),
                    word.name, "has words for another number of arguments");
        }
    }
    assert_int_equal(count_rows(ROW_ROUTINE), count);
}

static void every_sna_has_one_entry(void **state)
{
    (void)state;
    for (GpSna sna = 0; sna < GP_SNA_COUNT; sna++)
        for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++)
            check_help(help_on_sna(arena, sna, dialect),
                       (Word){gp_snas[sna].spelling, gp_snas[sna].dialects}, dialect);
    assert_int_equal(count_rows(ROW_SNA), GP_SNA_COUNT);
}

static void every_keyword_of_plus_has_words(void **state)
{
    (void)state;
    static const char *const keywords[] = {"procedure", "experiment", "begin", "end",  "temporary",
                                           "matrix",    "if",         "then",  "else", "while",
                                           "do",        "goto",       "return"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        check_help(help_on_plus(arena, keywords[i]), (Word){keywords[i], GP_IN_WORLD},
                   GP_DIALECT_WORLD);
    assert_null(help_on_plus(arena, "Total"));
}

static const Help *typed(GpDialect dialect, const char *verb, const char *word, const char *field)
{
    char **operands = arena_adopt(arena, g_strsplit(field, ",", -1), (GDestroyNotify)g_strfreev);
    Written written = {word, (const char *const *)operands, (int)g_strv_length(operands)};
    return help_on_statement(arena, verb, dialect, written);
}

static void the_form_follows_what_is_written(void **state)
{
    (void)state;
    static const struct {
        GpDialect dialect;
        const char *verb, *word, *field, *form;
    } cases[] = {
        {GP_DIALECT_WORLD, "transfer", NULL, "sbr,Wash",
         "TRANSFER [A:mode],[B:subroutine],[C:return],[D:step]"},
        {GP_DIALECT_WORLD, "TRANSFER", NULL, ".3,",
         "TRANSFER [A:chance],[B:otherwise],[C:chosen],[D:step]"},
        {GP_DIALECT_WORLD, "TRANSFER", NULL, "FN$Odds",
         "TRANSFER [A:chance],[B:otherwise],[C:chosen],[D:step]"},
        {GP_DIALECT_WORLD, "TRANSFER", NULL, "FN,Route",
         "TRANSFER [A:mode],[B:function],[C:offset],[D:step]"},
        {GP_DIALECT_WORLD, "ADVANCE", NULL, "5,fn$Expo", "ADVANCE [A:delay],[B:factor]"},
        {GP_DIALECT_WORLD, "ADVANCE", NULL, "5,(FN$Expo)", "ADVANCE [A:delay],[B:spread]"},
        {GP_DIALECT_H, "ADVANCE", NULL, "5,FN(EXPO)", "ADVANCE [A:delay],[B:factor]"},
        {GP_DIALECT_WORLD, "GATE", "snf", "", "GATE state A:storage,[B:otherwise]"},
        {GP_DIALECT_WORLD, "GATE", "Ж", "-,+,(", "GATE state A:entity,[B:otherwise]"},
        {GP_DIALECT_WORLD, "COUNT", "MIN", "",
         "COUNT test A:result,B:first,C:last,[D:unused],[E:SNA]"},
        {GP_DIALECT_WORLD, "SAVEVALUE", NULL, "Lost+", "SAVEVALUE A:savevalue,B:amount"},
        {GP_DIALECT_CLASSIC, "SAVEVALUE", NULL, "1", "SAVEVALUE A:savevalue,B:value,[C:type]"},
        {GP_DIALECT_CLASSIC, "START", NULL, "", "START A:count,[B:no report],[C:snap],[D:chains]"},
        {GP_DIALECT_H, "BLET", NULL, "", "BLET target=value"},
        {GP_DIALECT_H, "BRMULT", NULL, "", "BRMULT [A:seed],..."},
        {GP_DIALECT_H, "CHAR*8", NULL, "", "CHAR*n &name,..."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(
            typed(cases[i].dialect, cases[i].verb, cases[i].word, cases[i].field)->form,
            cases[i].form);
}

static void the_words_follow_the_dialect(void **state)
{
    (void)state;
    assert_non_null(strstr(typed(GP_DIALECT_WORLD, "GENERATE", NULL, "")->details, "go on"));
    assert_null(strstr(typed(GP_DIALECT_H, "GENERATE", NULL, "")->details, "go on"));
    assert_string_equal(typed(GP_DIALECT_WORLD, "READ", NULL, "")->kind, "block");
    assert_non_null(strstr(typed(GP_DIALECT_H, "READ", NULL, "")->details, "refuses"));
    assert_non_null(strstr(help_on_sna(arena, GP_SNA_QT, GP_DIALECT_PC)->details, "fraction"));
    assert_null(strstr(help_on_sna(arena, GP_SNA_QT, GP_DIALECT_H)->details, "fraction"));
}

static void a_part_is_found_by_its_place_or_its_key(void **state)
{
    (void)state;
    const Help *putpic = typed(GP_DIALECT_H, "BPUTPIC", NULL, "");
    assert_string_equal(help_part_at(putpic, 0, "lines=2")->name, "LINES=n");
    assert_string_equal(help_part_at(putpic, 0, "(&A,&B)")->name, "(items)");
    assert_string_equal(help_part_at(typed(GP_DIALECT_H, "RMULT", NULL, ""), 9, NULL)->name,
                        "seed");
    assert_null(help_part_at(typed(GP_DIALECT_WORLD, "SEIZE", NULL, ""), 1, NULL));
    const Help *gamma = help_on_routine(arena, "gamma", GP_DIALECT_WORLD);
    assert_string_equal(gamma->form, "Gamma(stream,locate,scale,shape)");
    assert_string_equal(help_on_keyword(typed(GP_DIALECT_WORLD, "GATE", NULL, "")->operator, "snf"),
                        "The storage is not full.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_operand_or_keyword_is_surplus),
        cmocka_unit_test(every_statement_has_one_entry),
        cmocka_unit_test(every_routine_has_one_entry),
        cmocka_unit_test(every_sna_has_one_entry),
        cmocka_unit_test(every_keyword_of_plus_has_words),
        cmocka_unit_test(the_form_follows_what_is_written),
        cmocka_unit_test(the_words_follow_the_dialect),
        cmocka_unit_test(a_part_is_found_by_its_place_or_its_key),
    };
    arena = arena_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
