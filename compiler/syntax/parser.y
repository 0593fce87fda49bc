/* Expressions, and PLUS. The first token says which is wanted. A line's operands are parsed one at
 * a time, so an error never outlives its line; in a procedure it ends at the next semicolon. */
%require "3.6"
%define api.pure full
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Scan *scan}
%expect 0

%code requires {
#include "syntax/grammar.h"
}

%code provides {
int next_token(YYSTYPE *value, Span *span, Scan *scan);
}

%code {
#define yylex next_token
#define YYLLOC_DEFAULT(span, parts, count) \
    ((span) = span_join(YYRHSLOC(parts, (count) > 0), YYRHSLOC(parts, count)))
#define ARENA (scan->reader->arena)
#define CHECK(node) \
    if (!(node))    \
    YYERROR

/* Syntax errors have their own routine, so only a full stack comes here. */
static void yyerror(const Span *span, Scan *scan, const char *message)
{
    (void)message;
    scan_fail(scan, *span, "this is nested too deeply");
}
}

%union {
    Expr *expr;
    ExprList exprs;
    Stmt *stmt;
    StmtList stmts;
    Operator op;
    GpFamily family;
}

%token START_EXPRESSION START_PROCEDURE TOO_DEEP
%token PROCEDURE EXPERIMENT SEQUENCE "BEGIN" END TEMPORARY MATRIX IF THEN ELSE WHILE DO GOTO RETURN
%token OPEN "(" CLOSE ")" CLOSE_SQUARE "]" SEMICOLON ";"
%token <expr> NUMBER STRING WORD DOLLAR_NAME
%token <family> FAMILY
%token <op> PRODUCT ORDER EQUALITY

%type <expr> expression primary reference name temporary
%type <exprs> expressions arguments names parameters temporaries
%type <stmt> heading statement unlabelled
%type <stmts> statements

%precedence THEN
%precedence ELSE

/* The levels of language/operators.h. */
%left OR
%left AND
%left EQUALITY '='
%left ORDER
%left CATENATE
%left '+' '-'
%left '@'
%left PRODUCT '*'
%precedence NOT
%right '^'
%precedence SIGN

%%

goal
    : START_EXPRESSION expression       { scan->expr = $2; }
    | START_PROCEDURE heading statement { LIST_PUSH(ARENA, $2->body, $3); }
    ;

heading
    : PROCEDURE name parameters  { $$ = build_heading(scan, $2, $3, false); }
    | EXPERIMENT name parameters { $$ = build_heading(scan, $2, $3, true); }
    ;

parameters
    : "(" ")"       { $$ = (ExprList){0}; }
    | "(" names ")" { $$ = $2; }
    ;

names
    : name           { $$ = (ExprList){0}; LIST_PUSH(ARENA, $$, $1); }
    | names ',' name { $$ = $1; LIST_PUSH(ARENA, $$, $3); }
    ;

name
    : WORD { CHECK($$ = require_name(scan, $1)); }
    ;

statements
    : %empty               { $$ = (StmtList){0}; }
    | statements statement { $$ = $1; LIST_PUSH(ARENA, $$, $2); }
    ;

statement
    : unlabelled
    | name ':' statement { $$ = build_labelled(scan, $1, $3); }
    ;

unlabelled
    : ";"       { $$ = build_statement(scan, STMT_SEQUENCE, @1, NULL, NULL); }
    | error ";" { $$ = build_statement(scan, STMT_SEQUENCE, @2, NULL, NULL); }
    | SEQUENCE statements END
        { $$ = build_statement(scan, STMT_SEQUENCE, @1, NULL, NULL); $$->body = $2; }
    | TEMPORARY names ";"
        { $$ = build_statement(scan, STMT_TEMPORARY, @1, NULL, NULL); $$->operands = $2; }
    | TEMPORARY MATRIX temporaries ";"
        { $$ = build_statement(scan, STMT_TEMPORARY, @1, NULL, NULL); $$->operands = $3; }
    | reference '=' expression ";" { $$ = build_assignment(scan, $1, $3); }
    | reference ";"                { $$ = build_call(scan, $1); }
    | IF expression THEN statement { $$ = build_statement(scan, STMT_IF, @1, $2, $4); }
    | IF expression THEN statement ELSE statement
        { $$ = build_statement(scan, STMT_IF, @1, $2, $4); LIST_PUSH(ARENA, $$->body, $6); }
    | WHILE expression DO statement { $$ = build_statement(scan, STMT_WHILE, @1, $2, $4); }
    | GOTO name ";"                 { $$ = build_statement(scan, STMT_GOTO, @1, $2, NULL); }
    | RETURN ";"                    { $$ = build_statement(scan, STMT_RETURN, @1, NULL, NULL); }
    | RETURN expression ";"         { $$ = build_statement(scan, STMT_RETURN, @1, $2, NULL); }
    ;

temporaries
    : temporary                 { $$ = (ExprList){0}; LIST_PUSH(ARENA, $$, $1); }
    | temporaries ',' temporary { $$ = $1; LIST_PUSH(ARENA, $$, $3); }
    ;

temporary
    : name '[' expressions "]" { CHECK($$ = build_element(scan, $1, $3, @$)); }
    ;

expression
    : primary
    | primary FAMILY                 { $$ = $1; $$->family = $2; }
    | '+' expression %prec SIGN      { $$ = $2; }
    | '-' expression %prec SIGN      { CHECK($$ = build_unary(scan, OP_NEGATE, $2, @$)); }
    | NOT expression                 { CHECK($$ = build_unary(scan, OP_NOT, $2, @$)); }
    | expression '^' expression      { CHECK($$ = build_binary(scan, OP_POWER, $1, $3)); }
    | expression '*' expression      { CHECK($$ = build_product(scan, $1, @2, $3)); }
    | expression PRODUCT expression  { CHECK($$ = build_binary(scan, $2, $1, $3)); }
    | expression '@' expression      { CHECK($$ = build_binary(scan, OP_REMAINDER, $1, $3)); }
    | expression '+' expression      { CHECK($$ = build_binary(scan, OP_ADD, $1, $3)); }
    | expression '-' expression      { CHECK($$ = build_binary(scan, OP_SUBTRACT, $1, $3)); }
    | expression CATENATE expression { CHECK($$ = build_catenation(scan, $1, $3)); }
    | expression ORDER expression    { CHECK($$ = build_binary(scan, $2, $1, $3)); }
    | expression EQUALITY expression { CHECK($$ = build_binary(scan, $2, $1, $3)); }
    | expression '=' expression      { CHECK($$ = build_binary(scan, OP_EQUAL, $1, $3)); }
    | expression AND expression      { CHECK($$ = build_binary(scan, OP_AND, $1, $3)); }
    | expression OR expression       { CHECK($$ = build_binary(scan, OP_OR, $1, $3)); }
    ;

primary
    : NUMBER
    | STRING
    | reference
    | "(" expression ")" { $$ = $2; $$->parenthesised = true; $$->span = @$; }
    | '*'                { CHECK($$ = build_star(scan, NULL, @$)); }
    | '*' NUMBER         { CHECK($$ = build_star(scan, $2, @$)); }
    | '*' WORD           { CHECK($$ = build_star(scan, $2, @$)); }
    | '*' DOLLAR_NAME    { CHECK($$ = build_star(scan, $2, @$)); }
    ;

reference
    : WORD                     { CHECK($$ = build_word(scan, $1)); }
    | WORD "(" arguments ")"   { CHECK($$ = build_application(scan, $1, $3, @$)); }
    | WORD '[' expressions "]" { CHECK($$ = build_element(scan, $1, $3, @$)); }
    ;

arguments
    : %empty { $$ = (ExprList){0}; }
    | expressions
    ;

expressions
    : expression                 { $$ = (ExprList){0}; LIST_PUSH(ARENA, $$, $1); }
    | expressions ',' expression { $$ = $1; LIST_PUSH(ARENA, $$, $3); }
    ;

%%

const char *plus_keyword(int index)
{
    int kind = YYSYMBOL_PROCEDURE + index;
    return kind <= YYSYMBOL_RETURN ? yysymbol_name((yysymbol_kind_t)kind) : NULL;
}

/* Names the likeliest of the tokens that would fit. */
static int yyreport_syntax_error(const yypcontext_t *context, Scan *scan)
{
    static const struct {
        yysymbol_kind_t kind;
        const char *words;
    } wishes[] = {
        {YYSYMBOL_IF, "a statement"},
        {YYSYMBOL_STRING, "a value"},
        {YYSYMBOL_CLOSE, "')'"},
        {YYSYMBOL_CLOSE_SQUARE, "']'"},
        {YYSYMBOL_THEN, "THEN"},
        {YYSYMBOL_DO, "DO"},
        {YYSYMBOL_SEMICOLON, "';'"},
        {YYSYMBOL_WORD, "a name"},
        {YYSYMBOL_OR, "an operator"},
        {YYSYMBOL_OPEN, "'('"},
    };
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    const char *words = NULL;
    for (size_t wish = 0; wish < G_N_ELEMENTS(wishes) && !words; wish++)
        for (int i = 0; i < count; i++)
            if (expected[i] == wishes[wish].kind)
                words = wishes[wish].words;
    report_unexpected(scan, words);
    return 0;
}
