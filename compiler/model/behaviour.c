#include "model/behaviour.h"

#include "model/model.h"

#define NONE
#define NEXT {EXIT_NEXT, 0, ""},
#define MOVES(operand, why) {EXIT_MOVES, operand, why},
#define SENDS(operand, why) {EXIT_SENDS, operand, why},
#define COPIES(operand, why) {EXIT_COPIES, operand, why},
#define PERFORMS(operand, why) {EXIT_PERFORMS, operand, why},
#define NAMES(operand) {EXIT_NAMES, operand, ""},
#define IN_BODY(why) {EXIT_IN_BODY, 0, why},
#define BY_MODE {EXIT_BY_MODE, 0, ""},

static const Exit *const exits_by_block[GP_VERB_TOTAL] = {
#define GP_BLOCK(verb, dialects, operators, operands, flags, shape, help, translation, exits, ...) \
    (const Exit[]){exits{0}},
#include "language/blocks.def"
};

const Exit *exits_of(GpVerb verb)
{
    static const Exit none = {0};
    return exits_by_block[verb] ? exits_by_block[verb] : &none;
}

const Exit *find_exit(GpVerb verb, ExitKind kind)
{
    for (const Exit *exit = exits_of(verb); exit->kind; exit++)
        if (exit->kind == kind)
            return exit;
    return NULL;
}

const Expr *alternate_exit(const Stmt *block)
{
    const Exit *exit = find_exit(block->verb, EXIT_MOVES);
    return exit ? stmt_operand(block, exit->operand) : NULL;
}

GpSna searched_sna(const Stmt *block)
{
    GpRelation relation;
    return gp_find_relation(block->operator->text, &relation) ? stmt_operand(block, E)->sna
                                                              : block->operator->sna;
}

bool can_refuse(const Stmt *block)
{
    return has_flag(block, GP_REFUSES) && !alternate_exit(block);
}

bool has_flag(const Stmt *stmt, unsigned flags)
{
    return stmt && stmt->kind == STMT_VERB && gp_verbs[stmt->verb].flags & flags;
}

static const Expr *subject(const Stmt *stmt, int index)
{
    return index == GP_OPERATOR_WORD ? stmt->operator: stmt_operand(stmt, index);
}

static GpShape shape_of(const Expr *expr)
{
    static const int kinds[] = {[EXPR_NUMBER] = GP_IS_NUMBER,
                                [EXPR_STRING] = GP_IS_STRING,
                                [EXPR_NAME] = GP_IS_NAME,
                                [EXPR_SNA] = GP_IS_SNA};
    if (!expr)
        return (GpShape){0};
    GpShape shape = {GP_IS_COMPUTED, expr->sign, expr->text, expr->number};
    if (expr->is_keyword || expr->kind <= EXPR_SNA)
        shape.kind = expr->is_keyword ? GP_IS_KEYWORD : kinds[expr->kind];
    if (expr->kind == EXPR_SNA)
        shape.word = gp_snas[expr->sna].spelling;
    return shape;
}

bool rule_holds(const GpRule *rule, const Stmt *stmt, GpDialect dialect)
{
    GpShape shapes[GP_SHAPE_COUNT];
    for (int i = 0; i < GP_SHAPE_COUNT; i++)
        shapes[i] = shape_of(subject(stmt, i));
    return gp_rule_holds(rule, shapes, dialect);
}

const Expr *rule_subject(const GpRule *rule, const Stmt *stmt)
{
    return subject(stmt, gp_first_subject(rule->condition));
}
