/* The blocks that choose among entities, or among the members of a user chain or a group. */
#include "emit/emitter.h"

static const char *relation_of(Emitter *e, const Stmt *block)
{
    const char *word = block->operator? block->operator->text : "E";
    return constant(e, WHOLE, arena_printf(e->arena, "GP_%s", word));
}

static const char *searched_attribute(Emitter *e, GpSna sna)
{
    const char *name = arena_printf(e->arena, "attribute_%d_%d", sna, e->arithmetic);
    if (!g_hash_table_add(e->references, (char *)name))
        return name;
    Function function;
    begin_function(e, &function, NULL);
    say(e, "return $;",
        as_number(e, attribute_of(e, sna, (Code){.type = C_INTEGER, .text = "number"})));
    end_function(
        e,
        arena_printf(e->arena, "GP_INLINE double %s(GpSim *sim, GpXact *x, double number)", name));
    return name;
}

/* Where names are numbered class by class, a bound is a name of the class that is searched. */
static Code bound(Emitter *e, const Expr *expr, GpClass class)
{
    int64_t number = expr->kind == EXPR_NAME ? expr->symbol->numbers[class] : 0;
    return number ? number_code(e, (double)number, true) : number_or(e, expr, 0);
}

static Code search(Emitter *e, const Stmt *block, bool counts)
{
    GpRelation relation;
    bool compares = gp_find_relation(block->operator->text, &relation);
    GpSna sna = searched_sna(block);
    return code(e, C_INT, "gp_search(sim, x, $, $, @, @, $, #)",
                bound(e, stmt_operand(block, B), gp_snas[sna].class),
                bound(e, stmt_operand(block, C), gp_snas[sna].class), searched_attribute(e, sna),
                compares ? relation_of(e, block) : "GP_NE",
                number_or(e, compares ? stmt_operand(block, D) : NULL, 0), counts);
}

void emit_count(Emitter *e, const Stmt *block)
{
    Code target = keep(e, entity(e, stmt_operand(block, A)));
    say(e, "gp_assign_count(sim, x, $, $.count); ", target, search(e, block, true));
}

void emit_select(Emitter *e, const Stmt *block)
{
    Code target = keep(e, entity(e, stmt_operand(block, A)));
    const Expr *exit = alternate_exit(block);
    go_to_if(e,
             code(e, C_INT, "!gp_select(sim, x, $, $, #)", target, search(e, block, false),
                  exit != NULL),
             exit);
}

/* PR, a Boolean variable, or the number of a parameter. */
static Code member_attribute(Emitter *e, const Expr *expr)
{
    if (expr->is_keyword)
        return code(e, C_INTEGER, "gp_xact_priority(sim, x)");
    return expr->class == GP_PARAMETER ? parameter_value(e, expr, expr->family) : operand(e, expr);
}

static const char *member_evaluator(Emitter *e, const Expr *expr)
{
    return expr ? evaluator(e, expr, member_attribute) : "NULL";
}

static Code member_limit(Emitter *e, const Expr *limit)
{
    if (!limit || limit->is_keyword)
        return (Code){.type = C_REAL, .text = "GP_ALL_MEMBERS"};
    return code(e, C_REAL, "gp_limit(sim, $)", number_or(e, limit, 0));
}

#define CHOICE "(GpChoice){$, @, @, $}"

void emit_unlink(Emitter *e, const Stmt *block)
{
    const Expr *test = stmt_operand(block, D);
    const Expr *given = stmt_operand(block, E);
    bool from_back = is_keyword(test, "BACK");
    bool is_boolean = is_attribute(test, GP_SNA_BV);
    test = from_back ? NULL : test;
    Code reference = test && !is_boolean && !given ? as_number(e, member_attribute(e, test))
                                                   : number_or(e, is_boolean ? NULL : given, 0);
    go_to_if(e,
             code(e, C_INT, "!gp_unlink(sim, $, $, #, " CHOICE ")",
                  entity(e, stmt_operand(block, A)), destination(e, stmt_operand(block, B), 0),
                  from_back, member_limit(e, stmt_operand(block, C)), member_evaluator(e, test),
                  is_boolean ? "GP_NE" : relation_of(e, block), reference),
             alternate_exit(block));
}

static Code remove_call(Emitter *e, const Stmt *block)
{
    Code group = entity(e, stmt_operand(block, A));
    const Expr *number = stmt_operand(block, C);
    if (number)
        return code(e, C_INT, "!gp_remove_member(sim, $, $)", group, number_or(e, number, 0));
    if (!stmt_operand(block, B) && !stmt_operand(block, D))
        return code(e, C_INT, "!gp_quit_group(sim, $, @)", group, own_xact(e));
    return code(e, C_INT, "!gp_remove_chosen(sim, $, " CHOICE ")", group,
                member_limit(e, stmt_operand(block, B)),
                member_evaluator(e, stmt_operand(block, D)), relation_of(e, block),
                number_or(e, stmt_operand(block, E), 0));
}

void emit_remove(Emitter *e, const Stmt *block)
{
    go_to_if(e, remove_call(e, block), alternate_exit(block));
}

void emit_alter(Emitter *e, const Stmt *block)
{
    const Expr *target = stmt_operand(block, C);
    go_to_if(
        e,
        code(e, C_INT, "!gp_alter(sim, $, $, @, $, " CHOICE ")", entity(e, stmt_operand(block, A)),
             optional_parameter(e, target), family_name(e, GP_PARAMETER, target->family),
             as_value(e, stored_value(e, stmt_operand(block, D), target->family)),
             member_limit(e, stmt_operand(block, B)), member_evaluator(e, stmt_operand(block, E)),
             relation_of(e, block), number_or(e, stmt_operand(block, F), 0)),
        alternate_exit(block));
}

void emit_scan(Emitter *e, const Stmt *block)
{
    go_to_if(e,
             code(e, C_INT, "!gp_scan(sim, x, $, " CHOICE ", @, $)",
                  entity(e, stmt_operand(block, A)), number_code(e, 1, true),
                  member_evaluator(e, stmt_operand(block, B)), relation_of(e, block),
                  number_or(e, stmt_operand(block, C), 0),
                  member_evaluator(e, stmt_operand(block, D)),
                  optional_parameter(e, stmt_operand(block, E))),
             alternate_exit(block));
}

void emit_join(Emitter *e, const Stmt *block)
{
    Code group = entity(e, stmt_operand(block, A));
    if (stmt_operand(block, B))
        perform(e, "gp_join_number(sim, $, $)", group, number_or(e, stmt_operand(block, B), 0));
    else
        perform(e, "gp_join(sim, $, @)", group, own_xact(e));
}

void emit_examine(Emitter *e, const Stmt *block)
{
    const Expr *number = stmt_operand(block, B);
    go_to_if(e,
             pure(e, C_INT, "!gp_is_member($, $)", entity(e, stmt_operand(block, A)),
                  number ? number_or(e, number, 0) : pure(e, C_INTEGER, "(double)x->number")),
             alternate_exit(block));
}
