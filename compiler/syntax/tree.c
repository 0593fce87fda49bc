/* Makes the nodes of the syntax tree. */
#include "syntax/tree.h"

#include <math.h>

Expr *expr_new(Arena *arena, ExprKind kind, Span span)
{
    Expr *expr = ARENA_NEW(arena, Expr);
    *expr = (Expr){.kind = kind, .span = span, .class = GP_NO_CLASS};
    return expr;
}

Stmt *stmt_new(Arena *arena, StmtKind kind, Span span)
{
    Stmt *stmt = ARENA_NEW(arena, Stmt);
    *stmt = (Stmt){.kind = kind, .span = span};
    return stmt;
}

Expr *expr_number(Arena *arena, double number, Span span)
{
    Expr *expr = expr_new(arena, EXPR_NUMBER, span);
    expr->number = number;
    expr->is_integer = number == trunc(number);
    return expr;
}

Expr *expr_text(Arena *arena, ExprKind kind, const char *text, Span span)
{
    Expr *expr = expr_new(arena, kind, span);
    expr->text = text;
    return expr;
}

Expr *expr_binary(Arena *arena, Operator op, Expr *left, Expr *right)
{
    Expr *expr = expr_new(arena, EXPR_BINARY, span_join(left->span, right->span));
    expr->op = op;
    expr_add(arena, expr, left);
    expr_add(arena, expr, right);
    return expr;
}

void expr_add(Arena *arena, Expr *parent, Expr *arg)
{
    LIST_PUSH(arena, parent->args, arg);
    parent->height = MAX(parent->height, arg->height + 1);
}

Span span_join(Span first, Span last)
{
    if (first.file == last.file)
        first.length = MAX(first.length, last.offset + last.length - first.offset);
    return first;
}

Expr *stmt_operand(const Stmt *stmt, int index)
{
    return index < stmt->operands.count ? stmt->operands.items[index] : NULL;
}

bool is_zero(const Expr *operand)
{
    return !operand || (operand->kind == EXPR_NUMBER && operand->number == 0);
}

bool has_verb(const Stmt *stmt, GpVerb verb)
{
    return stmt && stmt->kind == STMT_VERB && stmt->verb == verb;
}

bool is_block_statement(const Stmt *stmt)
{
    return stmt->kind == STMT_VERB && gp_verbs[stmt->verb].flags & GP_IS_BLOCK;
}

bool defines_label(const Stmt *stmt)
{
    return stmt->kind == STMT_VERB && (is_block_statement(stmt) || *gp_verbs[stmt->verb].label);
}

bool is_list_function(const Stmt *function)
{
    return function->function_type == 'L' || function->function_type == 'M';
}
