/* The syntax tree. Every dialect's spellings end up in these few forms. */
#ifndef SYNTAX_TREE_H
#define SYNTAX_TREE_H

#include "language/tables.h"
#include "source/file.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Symbol Symbol;
typedef struct Notes Notes;
typedef LIST(Expr) ExprList;
typedef LIST(Stmt) StmtList;

typedef enum {
    EXPR_NUMBER,
    EXPR_STRING,
    EXPR_NAME,    /* also a keyword operand such as BOTH or FIFO, and "&COUNT" */
    EXPR_SNA,     /* args: the entity, if it takes one, then a matrix's two subscripts */
    EXPR_CALL,    /* text(args) */
    EXPR_ELEMENT, /* text[args], and &ARRAY(i) */
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_HERE,  /* GPSS/H's `*`: the number of the block that it stands in */
    EXPR_RANGE, /* args: first and last. Stands for an entity or a subscript that is stored into */
} ExprKind;

typedef enum {
#define GP_OPERATOR(id, ...) OP_##id,
#include "language/operators.def"
    OP_NEGATE,
    OP_NOT,
} Operator;

/* An SNA's entity is a number (Q7), a name (Q$Line), a parameter's SNA (Q*2 is Q of P2) or any
 * expression (Q(&I+1)). A class with no entity, such as COUNT's operand E, is a name. */
struct Expr {
    ExprKind kind;
    Span span;
    Span spelling; /* of a name alone, as text_spelling() gives it */
    bool parenthesised;
    bool is_integer; /* a number written without a point or an exponent */
    double number;
    const char *text; /* a name in upper case, or a string's UTF-8 bytes */
    GpSna sna;
    Operator op;
    ExprList args;
    char sign;       /* '+' or '-' after an operand, as in SAVEVALUE Lost+,1 */
    GpFamily family; /* of a label or operand that designates a typed cell, or of MP's parameter */
    int height;      /* of the tree below: 0 for a leaf */

    /* Set by model/. */
    Symbol *symbol;
    const struct Routine *routine; /* that a call of the library calls */
    GpClass class;                 /* what the expression designates, or GP_NO_CLASS for a value */
    bool is_keyword;
    bool is_read; /* a name within an expression, where it must have a value */
};

typedef enum {
    STMT_VERB,      /* a block or a command */
    STMT_PROCEDURE, /* name(operands) body */
    STMT_SEQUENCE,  /* body */
    STMT_TEMPORARY, /* operands: names, or elements whose subscripts are the dimensions */
    STMT_DECLARE,   /* the same for ampervariables, with `type` and `width` */
    STMT_ASSIGN,    /* operands: a name, an element or an SNA of P, X, MX or PR; then the value */
    STMT_CALL,      /* operands: the call */
    STMT_IF,        /* operands: the condition; body: the statement, then perhaps the ELSE */
    STMT_WHILE,     /* operands: the condition; body */
    STMT_GOTO,      /* operands: the label; in a block's body it names a block */
    STMT_RETURN,    /* operands: perhaps the value */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Span span; /* the verb, or the first word */
    /* What a block or a defining command names: a name, a number, or for STORAGE any entity.
     * On other statements, a GOTO's target. NULL if there is none. */
    Expr *label;
    ExprList operands; /* NULL for one that is left out; the last is never NULL */
    StmtList body;
    bool is_broken;   /* its syntax error is reported, and its operands are lost */
    bool is_numbered; /* GPSS/PC: it has a line number */
    double line_number;

    GpVerb verb;
    Expr *operator;    /* the name between the verb and operand A, or NULL */
    const char *field; /* a block's operands as they are written, after any macro; or NULL */
    /* An earlier block that this one replaces when the commands reach it, or NULL. */
    Stmt *replaces;
    unsigned families;  /* GENERATE: a bit for each GpFamily of parameter that it declares */
    unsigned classes;   /* EQU: a bit for each GpClass that it is limited to */
    bool is_weighted;   /* TABLE: the class count was written Wn */
    char function_type; /* FUNCTION: 'C', 'D', 'E', 'L' or 'M' */
    ExprList points;    /* FUNCTION: x, y, x, y... */

    const char *name; /* of a procedure */
    bool is_experiment;
    GpType type;     /* of a declaration */
    int width;       /* CHAR*n and VCHAR*n */
    bool is_varying; /* VCHAR */
    bool is_let;     /* an assignment that is written as one, unlike those of a DO */

    /* Set by model/. */
    int block;      /* the block's number */
    int definition; /* index among the model's formulas, procedures or replacements */
};

/* One independent model. Blocks, commands and procedures stand in source order, or in GPSS/PC's
 * line number order. INCLUDE, macros, SIMULATE, JOB and END are gone. */
typedef struct {
    StmtList statements;
} Job;

typedef struct {
    const SourceFile *file;
    GpDialect dialect;
    bool compat;
    LIST(Job) jobs;
    LIST(const SourceFile) files; /* its own, and then each that it includes */
    GpDialect likely_dialect;     /* differs from `dialect` if `hint` suggests another */
    Span hint;
    Notes *notes; /* NULL unless they were asked for */
} Deck;

Expr *expr_new(Arena *arena, ExprKind kind, Span span);
Stmt *stmt_new(Arena *arena, StmtKind kind, Span span);

Expr *expr_number(Arena *arena, double number, Span span);
Expr *expr_text(Arena *arena, ExprKind kind, const char *text, Span span);
Expr *expr_binary(Arena *arena, Operator op, Expr *left, Expr *right);
void expr_add(Arena *arena, Expr *parent, Expr *arg);

/* From the start of `first` to the end of `last`, if they stand in that order in one file. */
Span span_join(Span first, Span last);

/* Operand A is index 0. NULL if it is left out. */
Expr *stmt_operand(const Stmt *stmt, int index);

/* Whether an operand is left out or is 0. */
bool is_zero(const Expr *operand);

/* The statement may be NULL. */
bool has_verb(const Stmt *stmt, GpVerb verb);
bool is_block_statement(const Stmt *stmt);

/* Whether a statement's label is what it defines, and not a target for GOTO. */
bool defines_label(const Stmt *stmt);

/* Whether a FUNCTION's argument is the position of a point. */
bool is_list_function(const Stmt *function);

#endif
