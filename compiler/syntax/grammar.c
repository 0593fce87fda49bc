/* Drives the scanner and the parser, and holds the grammar's actions. */
#include "syntax/grammar.h"

#include "syntax/lexer.h"
#include "syntax/words.h"

void scan_begin(Scan *scan, Reader *reader, Text text, Goal goal)
{
    *scan = (Scan){.reader = reader, .text = text, .goal = goal, .token = text_head(text, 0)};
    if (yylex_init_extra(scan, &scan->scanner) != 0)
        g_error("out of memory");
    yy_scan_bytes(text.chars, text.length, scan->scanner);
}

void scan_end(Scan *scan)
{
    yylex_destroy(scan->scanner);
}

static Scan run(Reader *reader, Text text, Goal goal, bool is_operand)
{
    Scan scan;
    scan_begin(&scan, reader, text, goal);
    scan.is_operand = is_operand;
    if (yyparse(&scan) != 0)
        scan.has_failed = true;
    scan_end(&scan);
    return scan;
}

Expr *parse_expression(Reader *reader, Text text, Goal goal)
{
    Scan scan = run(reader, text, goal, false);
    return scan.has_failed ? NULL : scan.expr;
}

Expr *parse_operand(Reader *reader, Text text, Goal goal)
{
    Scan scan = run(reader, text, goal, true);
    return scan.has_failed ? NULL : scan.expr;
}

Stmt *parse_procedure(Reader *reader, Text text)
{
    Scan scan = run(reader, text, GOAL_PROCEDURE, false);
    if (scan.procedure && scan.has_failed) {
        scan.procedure->is_broken = true;
        scan.procedure->body = (StmtList){0};
    }
    return scan.procedure;
}

void scan_fail(Scan *scan, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_error(scan->reader->diagnostics, span, "%s",
                 arena_vprintf(scan->reader->arena, format, arguments));
    va_end(arguments);
    scan->has_failed = true;
}

void report_unexpected(Scan *scan, const char *expected)
{
    if (scan->is_abandoned || (scan->has_failed && scan->token.length == 0))
        return;
    Text token = scan->token;
    Text former = scan->former;
    Span span = text_span(token);
    Span after_former = text_span(text_from(former, former.length));
    bool follows_digits = text_is_digits(former) && former.chars + former.length == token.chars;
    bool precedes_digit = g_ascii_isdigit(text_at(scan->text, scan->position));
    if (follows_digits && text_is(token, ",") && precedes_digit)
        scan_fail(scan, span, "a fraction takes a point, not a comma: " TEXT_FORMAT ".%c",
                  TEXT_ARGS(former), scan->text.chars[scan->position]);
    else if (follows_digits && g_ascii_isalpha(text_at(token, 0)))
        scan_fail(scan, span_join(text_span(former), span),
                  "'" TEXT_FORMAT TEXT_FORMAT "' is no name: a name starts with a letter",
                  TEXT_ARGS(former), TEXT_ARGS(token));
    else if (text_is(former, "/") && (text_is(token, "/") || text_is(token, "*")))
        scan_fail(scan, span_join(text_span(former), span), "a comment starts with ';'");
    else if (token.length == 0 && scan->sequences > 0 && scan->procedure)
        scan_fail(scan, scan->procedure->span, "a BEGIN in this procedure has no END");
    else if (token.length == 0)
        scan_fail(scan, after_former, "expected %s", expected ? expected : "more");
    else if (expected)
        scan_fail(scan, expected[1] == ';' ? after_former : span,
                  "expected %s before '" TEXT_FORMAT "'", expected, TEXT_ARGS(token));
    else
        scan_fail(scan, span, "unexpected '" TEXT_FORMAT "'", TEXT_ARGS(token));
}

static Expr *within_limit(Scan *scan, Expr *expr)
{
    if (expr->height < HEIGHT_LIMIT)
        return expr;
    scan_fail(scan, expr->span, "this expression is deeper than the limit of %d operations",
              HEIGHT_LIMIT);
    return NULL;
}

Expr *build_unary(Scan *scan, Operator op, Expr *operand, Span span)
{
    if (op == OP_NEGATE && operand->kind == EXPR_NUMBER && !operand->parenthesised) {
        operand->number = 0 - operand->number;
        operand->span = span;
        return operand;
    }
    Expr *expr = expr_new(scan->reader->arena, EXPR_UNARY, span);
    expr->op = op;
    expr_add(scan->reader->arena, expr, operand);
    return within_limit(scan, expr);
}

Expr *build_binary(Scan *scan, Operator op, Expr *left, Expr *right)
{
    return within_limit(scan, expr_binary(scan->reader->arena, op, left, right));
}

static Fix mend_product(const Scan *scan, Span star)
{
    Text text = scan->text;
    if (!scan->is_operand || text.origins || text_find(text, "+-*/#\\@^", "\"") == text.length)
        return (Fix){star, "#"};
    int at = star.offset - text.offset;
    return (Fix){text_span(text), arena_printf(scan->reader->arena, "(%.*s#%.*s)", at, text.chars,
                                               text.length - at - 1, text.chars + at + 1)};
}

Expr *build_product(Scan *scan, Expr *left, Span star, Expr *right)
{
    if (reads(scan->reader, GP_MINUTEMAN)) {
        if (!scan->text.pinned_length && diagnostics_want_hints(scan->reader->diagnostics))
            offer_fix(scan->reader->diagnostics, star, mend_product(scan, star));
        scan_fail(scan, star, "'*' marks indirect addressing; write '#' to multiply");
    }
    return build_binary(scan, OP_MULTIPLY, left, right);
}

Expr *build_catenation(Scan *scan, Expr *left, Expr *right)
{
    Expr *call = expr_binary(scan->reader->arena, OP_ADD, left, right);
    call->kind = EXPR_CALL;
    call->text = "CATENATE";
    return within_limit(scan, call);
}

static bool lacks_subscripts(const Expr *expr)
{
    return expr->kind == EXPR_SNA && gp_snas[expr->sna].form == GP_FORM_CELL &&
           expr->args.count != 3;
}

Expr *build_word(Scan *scan, Expr *word)
{
    bool is_whole = scan->goal == GOAL_TARGET && scan->brackets == 0 && word->args.count == 1;
    if (!lacks_subscripts(word) || is_whole)
        return word;
    scan_fail(scan, word->span, "a matrix element takes a row and a column, as in %s$Name(1,2)",
              gp_snas[word->sna].spelling);
    return NULL;
}

static Expr *add_arguments(Scan *scan, Expr *expr, ExprList args, Span span)
{
    expr->span = span;
    FOR_EACH (Expr, arg, args)
        expr_add(scan->reader->arena, expr, arg);
    return within_limit(scan, expr) ? build_word(scan, expr) : NULL;
}

Expr *build_application(Scan *scan, Expr *head, ExprList args, Span span)
{
    if (lacks_subscripts(head))
        return add_arguments(scan, head, args, span);
    if (head->kind != EXPR_NAME) {
        scan_fail(scan, head->span, "expected an operator between this and '('");
        return NULL;
    }
    GpSna sna;
    if (reads(scan->reader, GP_IBM) &&
        find_sna_class(text_pinned(head->text, span), scan->reader->dialect, &sna)) {
        head->is_keyword = true;
        if (args.count == 1 || gp_snas[sna].form == GP_FORM_CELL)
            return add_arguments(scan, sna_new(scan->reader, sna, NULL, span), args, span);
        scan_fail(scan, span, "%s takes one entity, as in %s(1)", head->text, head->text);
        return NULL;
    }
    head->kind = head->text[0] == '&' ? EXPR_ELEMENT : EXPR_CALL;
    return add_arguments(scan, head, args, span);
}

Expr *build_element(Scan *scan, Expr *head, ExprList args, Span span)
{
    if (head->kind != EXPR_NAME) {
        scan_fail(scan, head->span, "only a matrix's bare name takes [ ], as in Name[1,2]");
        return NULL;
    }
    head->kind = EXPR_ELEMENT;
    return add_arguments(scan, head, args, span);
}

Expr *build_star(Scan *scan, Expr *parameter, Span span)
{
    if (parameter)
        return build_word(scan, parameter) ? sna_new(scan->reader, GP_SNA_P, parameter, span)
                                           : NULL;
    if (reads(scan->reader, GP_IBM))
        return expr_new(scan->reader->arena, EXPR_HERE, span);
    scan_fail(scan, span, "expected a parameter's name or number after '*'");
    return NULL;
}

Expr *require_name(Scan *scan, Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        return expr;
    scan_fail(scan, expr->span, "this spells an SNA, so it cannot be a name; one with _ in it can");
    return NULL;
}

Stmt *build_statement(Scan *scan, StmtKind kind, Span span, Expr *operand, Stmt *body)
{
    Arena *arena = scan->reader->arena;
    Stmt *stmt = stmt_new(arena, kind, span);
    if (operand)
        LIST_PUSH(arena, stmt->operands, operand);
    if (body)
        LIST_PUSH(arena, stmt->body, body);
    return stmt;
}

Stmt *build_heading(Scan *scan, Expr *name, ExprList parameters, bool is_experiment)
{
    Stmt *stmt = stmt_new(scan->reader->arena, STMT_PROCEDURE, name->span);
    stmt->name = name->text;
    stmt->operands = parameters;
    stmt->is_experiment = is_experiment;
    return scan->procedure = stmt;
}

Stmt *build_labelled(Scan *scan, Expr *label, Stmt *stmt)
{
    if (stmt->label)
        stmt = build_statement(scan, STMT_SEQUENCE, label->span, NULL, stmt);
    stmt->label = label;
    return stmt;
}

Stmt *build_assignment(Scan *scan, Expr *target, Expr *value)
{
    if (target->kind == EXPR_SNA)
        scan_fail(scan, target->span, "a procedure can read an SNA, but not assign to it");
    else if (target->kind != EXPR_NAME && target->kind != EXPR_ELEMENT)
        scan_fail(scan, target->span, "only a name or Name[subscripts] can be assigned to");
    Stmt *stmt = build_statement(scan, STMT_ASSIGN, target->span, target, NULL);
    LIST_PUSH(scan->reader->arena, stmt->operands, value);
    return stmt;
}

Stmt *build_call(Scan *scan, Expr *call)
{
    if (call->kind != EXPR_CALL)
        scan_fail(scan, call->span, "expected an assignment or a call");
    return build_statement(scan, STMT_CALL, call->span, call, NULL);
}
