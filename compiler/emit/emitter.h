/* What the files of emit/ share. */
#ifndef EMIT_EMITTER_H
#define EMIT_EMITTER_H

#include "emit/emit.h"
#include "emit/script.h"

/* The C type of an expression. A double is GPSS's integer or its real, known at translation. */
typedef enum { C_INTEGER, C_REAL, C_VALUE, C_POINTER, C_INT, C_TYPE_COUNT } CType;

/* A C expression. C leaves the order of evaluation open and GPSS does not, so all but the last
 * operand with an effect go through temporaries, in `steps`. Each Code is used once. */
typedef struct {
    CType type;
    const char *text;
    LIST(char) steps;
    bool has_effect; /* it touches the simulation */
    int depth;       /* of brackets, which C compilers limit */
} Code;

/* The C function being written. */
typedef struct Function {
    GString *body;
    int temporaries[C_TYPE_COUNT];
    size_t code_length; /* of its expressions, in characters */
    int indent;
    bool is_mid_line;
    /* C for the active transaction, which may be null at run time; NULL in a block, where it is x.
     */
    const char *xact;
    const Procedure *procedure;
    bool is_folded;      /* its constants are marked: see folding.h */
    bool is_in_steady;   /* the present expression is a part of one that is kept */
    bool has_evaluators; /* each operand that computes is a function of its own */
    const char *family;  /* of the tables that its copies read */
    SymbolList copies;   /* the user variables that the present loop has copies of */
    bool collects;       /* it has a loop that frees strings */
    bool is_scripted;    /* it is emitted as data, and its variables are registers: see script.h */
    int registers, most_registers;
    struct Function *outer;
} Function;

/* A table of the generated model, whose rows are found by a key. */
typedef struct {
    GHashTable *indexes;
    GString *rows;
    int count;
} Table;

typedef enum { AS_WRITTEN, IN_WHOLE_NUMBERS, IN_REAL_NUMBERS } Arithmetic;

typedef struct Column Column;

typedef struct {
    Arena *arena;
    const Model *model;
    EmitOptions options;
    const Facts *facts;

    GString *declarations, *functions;
    Function *function;
    Script *script;
    int helper_count;
    Arithmetic arithmetic;
    GHashTable *range_counters; /* the C variable that runs through each EXPR_RANGE */

    /* The members of GpHomes, and each slot's reference. */
    GString *cells, *homes;
    GHashTable *references;
    int fixed_cells, steady_count;

    /* Of folding. */
    GHashTable *shapes, *used_columns, *evaluators;
    LIST(Column) columns;
    int shortcut_count;
    const char **generators; /* by row: the function that schedules a GENERATE's arrivals */
    bool shares_code;        /* there are too many copies of blocks to inline their larger parts */
    bool is_vast;            /* or even for the C compiler's longer passes */

    Table slots, strings, settings, sites, files;
    LIST(const SourceFile) sources;

    const Stmt *block; /* being written, or NULL */
    int position;      /* in the commands, as last given out */
} Emitter;

#define has_trait(e, trait) (((e)->facts->traits & (trait)) != 0)

/* code.c. In a template, $ takes a Code, # an int and @ a string. */

/* The template reads or changes the simulation, so its place in the order matters. */
Code code(Emitter *e, CType type, const char *template, ...);

/* It does neither, though what fills its holes may. */
Code pure(Emitter *e, CType type, const char *template, ...);
Code code_from(Emitter *e, CType type, const char *template, Code *arguments);

/* "$, $, $". */
const char *holes(Emitter *e, int count);
Code number_code(Emitter *e, double number, bool is_integer);
Code as_number(Emitter *e, Code value);
Code as_value(Emitter *e, Code number);
Code as_string(Emitter *e, Code value);
CType c_type_of(GpType type);

/* A GpValue that is known to hold the type: a plain double if that is a number. */
Code as_known(Emitter *e, Code value, GpType type);

/* Writes a statement that keeps the value in a temporary, and returns the temporary. */
Code keep(Emitter *e, Code value);

/* The same without a statement: the temporary is set when the Code is used. */
Code held(Emitter *e, Code value);

/* Evaluates it only the first time in each run. */
Code kept_steady(Emitter *e, Code value);
const char *new_temporary(Emitter *e, CType type);
const char *local_variable(Emitter *e, const Symbol *local);
const char *c_string(Emitter *e, const char *text);

/* Writes the template, with each Code whole in its place. A line ends with "\n". */
void say(Emitter *e, const char *template, ...);
#define perform(e, ...) say(e, "$; ", code(e, C_INT, __VA_ARGS__))
void end_line(Emitter *e);

/* Functions nest: the inner one is written out first. */
void begin_function(Emitter *e, Function *function, const char *xact);
void end_function(Emitter *e, const char *heading);

/* Ends the function, and gives its body in place of writing it out. */
const char *end_text(Emitter *e);

/* For a formula or a procedure. It checks the stack if it has a `name`, the model's own for it. */
void end_callable(Emitter *e, CodeFacts facts, const char *declarator, const char *name);

/* folding.c */

/* A SLOT is the name of one, and stands for its entity; so does a SURE_SLOT, for a parameter that
 * the transaction has. A JUMP is a block, and stands for going there. */
typedef enum {
    WHOLE = 'w',
    REAL = 'r',
    EVALUATOR = 'e',
    SLOT = 's',
    SURE_SLOT = 'p',
    JUMP = 'j'
} ConstantKind;

/* Marks C as something in which pieces of code may differ, and yet share a copy. */
const char *constant(Emitter *e, ConstantKind kind, const char *text);
const char *whole_constant(Emitter *e, int number);

/* Of the present block. */
const char *own_number(Emitter *e);

/* references.c */

void begin_tables(Emitter *e);

/* A C identifier that is like the name, as far as C allows. */
const char *identifier(Emitter *e, const char *kind, const Symbol *symbol);
int string_index(Emitter *e, const char *text);
int site_index(Emitter *e, Span span);
int setting_index(Emitter *e, const char *kind, const Expr *label, const Expr *value);

/* Begins a line of C that stands for a line of the model. */
void begin_line(Emitter *e, Span span);

/* The entity that a resolved designator stands for. */
Code entity(Emitter *e, const Expr *designator);
Code declared_entity(Emitter *e, const Expr *designator);
Code numbered_entity(Emitter *e, GpClass class, int64_t number);
Code computed_entity(Emitter *e, GpClass class, GpFamily family, Code number);
Code parameter(Emitter *e, const Expr *designator, GpFamily family);
Code optional_parameter(Emitter *e, const Expr *designator);
Code entity_number(Emitter *e, const Expr *designator);
Code block_number(Emitter *e, const Expr *designator);

/* The stream for the present block's draws. */
Code block_stream(Emitter *e);

/* expressions.c */

Code expression(Emitter *e, const Expr *expr);

/* What `describe` makes of the expression, but computed once if it is steady. */
Code once_if_steady(Emitter *e, const Expr *expr, Code (*describe)(Emitter *e, const Expr *expr));

/* A whole operand. One that is left out is `otherwise`. */
Code operand(Emitter *e, const Expr *expr);
Code number_or(Emitter *e, const Expr *expr, double otherwise);
Code truncated(Emitter *e, Code value);

/* The name of a GpEvaluate, written now from what `describe` makes of the expression. */
const char *evaluator(Emitter *e, const Expr *expr, Code (*describe)(Emitter *e, const Expr *expr));

/* attributes.c */

Code attribute(Emitter *e, const Expr *expr);

/* An SNA of the entity with a computed number. */
Code attribute_of(Emitter *e, GpSna sna, Code number);
Code formula_value(Emitter *e, const Expr *designator);
Code parameter_value(Emitter *e, const Expr *designator, GpFamily family);
GpFamily parameter_family(const Expr *attribute);

/* The matrix, its rank and its subscripts, as arguments within a template. */
Code matrix_call(Emitter *e, CType type, const char *before, ExprList matrix_and_subscripts,
                 const char *after, const Code *value);

/* An MX or an element. The first may be UNSPECIFIED; the second stops the run if it is. */
Code raw_element(Emitter *e, const Expr *expr);
Code specified_element(Emitter *e, const Expr *expr);

/* "3, formula_3": the definition that a designator is expected to have, for a direct call. */
const char *expected_formula(Emitter *e, const Expr *designator);
const char *active_xact(const Emitter *e);
const char *own_xact(Emitter *e);

/* calls.c */

Code call(Emitter *e, const Expr *expr);

/* stores.c */

/* What a cell of the family is given for an operand. */
Code stored_value(Emitter *e, const Expr *expr, GpFamily family);

/* The same for a savevalue or a matrix element, to which another may pass on UNSPECIFIED. */
Code cell_value(Emitter *e, const Expr *expr, GpFamily family, char sign);
Code assigned_value(Emitter *e, const Expr *target, const Expr *expr);
void store_parameter(Emitter *e, const Expr *designator, GpFamily family, char sign, Code value);
void store_savevalue(Emitter *e, const Expr *designator, GpFamily family, char sign, Code value);
void store_element(Emitter *e, ExprList matrix_and_subscripts, GpFamily family, char sign,
                   Code value);

/* Into a name, an element or an SNA. */
void store(Emitter *e, const Expr *target, Code value);
GpFamily target_family(const Expr *target);
const char *family_name(const Emitter *e, GpClass class, GpFamily family);

/* Heads the next statement with a loop for each range in the expression. */
void loop_over_ranges(Emitter *e, const Expr *expr);

/* formulas.c */

void emit_formulas(Emitter *e);
void define_points(Emitter *e, const Stmt *function);

/* statements.c */

void emit_statements(Emitter *e, StmtList statements);
void emit_procedures(Emitter *e);

/* copies.c */

/* Returns whether it has made any, and so needs end_copies after the loop. */
bool begin_copies(Emitter *e, const Stmt *loop);
void end_copies(Emitter *e);

/* The C variable, or NULL. */
const char *copy_of(Emitter *e, const Symbol *symbol);

/* commands.c */

void emit_assignment(Emitter *e, const Stmt *stmt);
void emit_command_list(Emitter *e);

/* jumps.c */

/* Ends a path through the present block. A NULL designator is the next block. */
void go_to(Emitter *e, const Expr *designator);
void go_to_computed(Emitter *e, Code block);
void go_to_if(Emitter *e, Code condition, const Expr *designator);
void go_on(Emitter *e);

/* A block that the runtime will send a transaction to; `otherwise` if it is left out. */
Code destination(Emitter *e, const Expr *designator, int otherwise);

/* verbs.c: each as its row says. */

/* From the entry on. Where the row has the exit NEXT, the transaction then goes on. */
void emit_block(Emitter *e, const Stmt *block);

/* A command; or what a block does, for one that DoCommand sends. */
void emit_action(Emitter *e, const Stmt *stmt);

/* The block has refused the transaction, unless the request holds. */
void emit_request(Emitter *e, Code request);

/* The functions that the rows name. */
#define NONE
#define CALL(c)
#define BRANCH(c)
#define KEEP(c)
#define REQUEST(c)
#define BY(function) void function(Emitter *e, const Stmt *stmt);
#define WHOLLY_BY BY
#define GP_BLOCK(verb, dialects, operators, operands, flags, shape, help, translation, ...) \
    translation
#define GP_COMMAND(verb, dialects, label, operands, flags, help, translation, ...) translation
// NOLINTBEGIN(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)
#include "language/blocks.def"
#include "language/commands.def"
// NOLINTEND(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)
#undef NONE
#undef CALL
#undef BRANCH
#undef KEEP
#undef REQUEST
#undef BY
#undef WHOLLY_BY

/* listing.c */

void write_listing(Emitter *e, GString *out);

/* parts.c */

void emit_parts(Emitter *e);

/* generators.c */

void emit_generators(Emitter *e);

/* The time that operands A and B of a GENERATE or an ADVANCE give. */
Code interval(Emitter *e, const Stmt *block);

#endif
