/* Looks operations up in the tables of verbs and directives. */
#include "syntax/operations.h"

#include <string.h>

enum { SHORTEST_ABBREVIATION = 4 };

static const Operation directives[] = {
#define DIRECTIVE(word, dialects, action, needs) \
    {word, dialects, ACTION_##action, NEEDS_##needs, 0},
#include "syntax/directives.def"
};

enum { OPERATION_COUNT = GP_VERB_TOTAL + G_N_ELEMENTS(directives) };

/* Operations are numbered: first the verbs, then the directives. NULL if the dialects lack it. */
static const char *name_at(int index, unsigned dialects)
{
    if (index < GP_VERB_TOTAL)
        return gp_verbs[index].dialects & dialects ? gp_verbs[index].name : NULL;
    const Operation *directive = &directives[index - GP_VERB_TOTAL];
    return directive->dialects & dialects ? directive->name : NULL;
}

static Needs needs_of(GpVerb verb)
{
    const GpVerbInfo *info = &gp_verbs[verb];
    return info->flags & GP_TAKES_FORMULA     ? NEEDS_FORMULA
           : info->flags & GP_MAY_STAND_ALONE ? NEEDS_OPTIONAL
           : info->operands[0]                ? NEEDS_SOME
                                              : NEEDS_NONE;
}

static Operation operation_at(int index)
{
    if (index < 0)
        return (Operation){0};
    if (index >= GP_VERB_TOTAL)
        return directives[index - GP_VERB_TOTAL];
    GpVerb verb = (GpVerb)index;
    return (Operation){gp_verbs[verb].name, gp_verbs[verb].dialects, ACTION_VERB, needs_of(verb),
                       verb};
}

/* The first operation from `index` on with this first letter, or -1. Each line has several words
 * to look up, so the letters are kept side by side. */
static int next_with_initial(int index, char initial)
{
    static char initials[OPERATION_COUNT];
    for (int i = 0; i < OPERATION_COUNT && !initials[OPERATION_COUNT - 1]; i++)
        initials[i] = name_at(i, GP_ALL)[0];
    const char *found =
        memchr(initials + index, g_ascii_toupper(initial), (size_t)(OPERATION_COUNT - index));
    return found ? (int)(found - initials) : -1;
}

Operation find_operation(Text word, unsigned dialects)
{
    if (text_starts(word, "CHAR*") || text_starts(word, "VCHAR*"))
        word = text_head(word, text_find(word, "*", ""));
    for (int i = 0; (i = next_with_initial(i, text_at(word, 0))) >= 0; i++) {
        const char *name = name_at(i, dialects);
        if (name && text_is(word, name))
            return operation_at(i);
    }
    return operation_at(-1);
}

Operation next_operation(int *index, GpDialect dialect)
{
    while (*index < OPERATION_COUNT)
        if (name_at((*index)++, 1U << dialect))
            return operation_at(*index - 1);
    return operation_at(-1);
}

Operation find_abbreviation(Text word, unsigned dialects)
{
    int best = -1;
    int longest = SHORTEST_ABBREVIATION - 1;
    for (int i = 0; (i = next_with_initial(i, text_at(word, 0))) >= 0; i++) {
        const char *name = name_at(i, dialects);
        int shared = 0;
        while (name && name[shared] && name[shared] == g_ascii_toupper(text_at(word, shared)))
            shared++;
        if (shared > longest) {
            best = i;
            longest = shared;
        }
    }
    return operation_at(best);
}

Operation find_misspelling(GpSpelling *spelling, unsigned dialects)
{
    for (int i = 0; i < OPERATION_COUNT; i++)
        if (name_at(i, dialects))
            gp_spelling_offer(spelling, name_at(i, dialects));
    if (!spelling->best)
        return operation_at(-1);
    return find_operation(text_pinned(spelling->best, (Span){0}), dialects);
}

Operation control_form(Operation operation)
{
    if (operation.action != ACTION_VERB || !(gp_verbs[operation.verb].flags & GP_HAS_BODY))
        return operation;
    return find_operation(text_pinned(operation.name + 1, (Span){0}), GP_IN_H);
}

bool is_verb(Operation operation, GpVerb verb)
{
    return operation.action == ACTION_VERB && operation.verb == verb;
}

bool is_block(Operation operation)
{
    return operation.action == ACTION_VERB && gp_verbs[operation.verb].flags & GP_IS_BLOCK;
}

bool is_definition(Operation operation)
{
    return operation.action == ACTION_VERB && !is_block(operation) &&
           gp_verbs[operation.verb].label[0];
}

int operand_limit(GpVerb verb)
{
    const char *operands = gp_verbs[verb].operands;
    if (strchr(operands, '*'))
        return G_MAXINT;
    int count = operands[0] != '\0';
    for (; *operands; operands++)
        count += *operands == ' ';
    return count;
}

bool operand_may_be(GpVerb verb, int index, const char *choice)
{
    for (const char *at = gp_verbs[verb].operands; *at && index >= 0;) {
        size_t length = strcspn(at, " []|+*");
        if (index == 0 && length == strlen(choice) && strncmp(at, choice, length) == 0)
            return true;
        index -= *at == ' ';
        at += MAX(length, 1);
    }
    return false;
}
