/* Runs the scanner and the parser over one expression or one procedure. */
#ifndef SYNTAX_GRAMMAR_H
#define SYNTAX_GRAMMAR_H

#include "syntax/reader.h"

typedef enum {
    GOAL_VALUE,
    GOAL_CONDITION, /* an IBM BVARIABLE, where + is or and * is and */
    GOAL_TARGET,    /* a matrix may lack its subscripts */
    GOAL_PROCEDURE,
} Goal;

/* NULL after reporting an error. */
Expr *parse_expression(Reader *reader, Text text, Goal goal);
/* The same for a block's or a command's operand, where arithmetic needs parentheses. */
Expr *parse_operand(Reader *reader, Text text, Goal goal);
/* With an error in its body, the procedure is broken; with one in its heading, NULL. */
Stmt *parse_procedure(Reader *reader, Text text);

/* From 0; NULL after the last. */
const char *plus_keyword(int index);

/* The rest is for lexer.l, parser.y and sketch.c. */

typedef struct {
    Reader *reader;
    Text text;
    Goal goal;
    void *scanner;
    bool is_operand, has_started, has_failed, is_abandoned;
    int position;       /* in the text */
    Text token, former; /* the last token, and the one before it */
    bool after_value;   /* so an operator comes next */
    int brackets, sequences;
    int arithmetic_from; /* the bracket that opened a list of arguments, or 0 */
    Expr *expr;
    Stmt *procedure;
} Scan;

void scan_begin(Scan *scan, Reader *reader, Text text, Goal goal);
void scan_end(Scan *scan);

/* Reports an error at the span. */
void scan_fail(Scan *scan, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void report_unexpected(Scan *scan, const char *expected);

/* Each returns NULL after reporting an error. */
Expr *build_unary(Scan *scan, Operator op, Expr *operand, Span span);
Expr *build_binary(Scan *scan, Operator op, Expr *left, Expr *right);
Expr *build_product(Scan *scan, Expr *left, Span star, Expr *right);
Expr *build_catenation(Scan *scan, Expr *left, Expr *right);
Expr *build_word(Scan *scan, Expr *word);
Expr *build_application(Scan *scan, Expr *head, ExprList args, Span span);
Expr *build_element(Scan *scan, Expr *head, ExprList args, Span span);
Expr *build_star(Scan *scan, Expr *parameter, Span span);
Expr *require_name(Scan *scan, Expr *expr);

/* The operand and the body may be NULL. */
Stmt *build_statement(Scan *scan, StmtKind kind, Span span, Expr *operand, Stmt *body);
Stmt *build_heading(Scan *scan, Expr *name, ExprList parameters, bool is_experiment);
Stmt *build_labelled(Scan *scan, Expr *label, Stmt *stmt);
Stmt *build_assignment(Scan *scan, Expr *target, Expr *value);
Stmt *build_call(Scan *scan, Expr *call);

#endif
