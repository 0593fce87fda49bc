/* Reads declarations, LET, DO, IF and GOTO. */
#include "syntax/control.h"

#include "syntax/grammar.h"
#include "syntax/words.h"

enum { WIDTH_LIMIT = 255, BRANCH_LIMIT = 500, FIRST_OPERCOL = 10, LAST_OPERCOL = 60 };

struct Control {
    Control *outer;
    StmtList *outer_statements;
    Span span;
    int depth;
    int branches; /* ELSEs so far, here and around: each deepens the tree */
    bool is_loop;
    Stmt *branch;    /* the IF that an ELSE would join; NULL once there is an ELSE */
    Stmt *increment; /* of a loop; NULL if its header has an error */
};

Stmt *add_simple(Reader *reader, StmtKind kind, Expr *first, Expr *second)
{
    Stmt *stmt = stmt_new(reader->arena, kind, first->span);
    LIST_PUSH(reader->arena, stmt->operands, first);
    if (second)
        LIST_PUSH(reader->arena, stmt->operands, second);
    if (kind == STMT_GOTO)
        note_role(reader, first, SPACE_PLACES, false);
    add_statement(reader, stmt);
    return stmt;
}

void add_label(Reader *reader, const Card *card)
{
    if (card->label.length == 0)
        return;
    Stmt *place = stmt_new(reader->arena, STMT_SEQUENCE, text_span(card->verb));
    place->label = read_label(reader, card->label);
    note_role(reader, place->label, SPACE_PLACES, true);
    add_statement(reader, place);
}

static bool is_ampervariable(const Expr *expr)
{
    return (expr->kind == EXPR_NAME || expr->kind == EXPR_ELEMENT) && expr->text[0] == '&';
}

Expr *read_target(Reader *reader, Text text)
{
    Expr *target = parse_expression(reader, text, GOAL_VALUE);
    if (!target || is_ampervariable(target) || target->kind == EXPR_SNA)
        return target;
    COMPLAIN(reader, text,
             "expected an ampervariable, a parameter, a savevalue or a matrix element");
    return NULL;
}

static void read_let(Reader *reader, Text field)
{
    int equals = text_find(field, "=", quotes_of(reader));
    if (equals == field.length) {
        COMPLAIN(reader, field, "expected an assignment, as in &COUNT=1");
        return;
    }
    Expr *target = read_target(reader, text_head(field, equals));
    Expr *value = parse_expression(reader, text_from(field, equals + 1), GOAL_VALUE);
    if (target && value)
        add_simple(reader, STMT_ASSIGN, target, value)->is_let = true;
}

static void read_type(Reader *reader, const Card *card, Stmt *declaration)
{
    char initial = card->operation.name[0];
    declaration->type = initial == 'I'   ? GP_TYPE_INTEGER
                        : initial == 'R' ? GP_TYPE_REAL
                                         : GP_TYPE_STRING;
    if (declaration->type != GP_TYPE_STRING)
        return;
    Text digits = text_from(card->verb, text_find(card->verb, "*", "") + 1);
    const Expr *width = text_is_digits(digits) ? read_number(reader, digits) : NULL;
    declaration->is_varying = initial == 'V';
    declaration->width = WIDTH_LIMIT;
    if (width && width->number >= 1 && width->number <= WIDTH_LIMIT)
        declaration->width = (int)width->number;
    else
        COMPLAIN(reader, card->verb, "%s takes a length from 1 to %d, as in %s*8",
                 card->operation.name, WIDTH_LIMIT, card->operation.name);
}

static void read_declaration(Reader *reader, const Card *card, Text field)
{
    Stmt *declaration = stmt_new(reader->arena, STMT_DECLARE, text_span(card->verb));
    read_type(reader, card, declaration);
    TextList items = split_operands(reader, field);
    if (items.count == 0)
        COMPLAIN(reader, card->verb, "expected ampervariables to declare, as in &COUNT,&TABLE(5)");
    FOR_EACH (Text, item, items) {
        Expr *variable = parse_expression(reader, *item, GOAL_VALUE);
        if (!variable)
            continue;
        if (!is_ampervariable(variable) ||
            variable->args.count != (variable->kind == EXPR_ELEMENT)) {
            COMPLAIN(reader, *item,
                     "expected an ampervariable, as &COUNT is, or an array, as &TABLE(5) is");
            continue;
        }
        LIST_PUSH(reader->arena, declaration->operands, variable);
        note_role(reader, variable, SPACE_VALUES, true);
        if (declaration->type == GP_TYPE_STRING)
            g_hash_table_add(reader->strings, (char *)variable->text);
    }
    LIST_PUSH(reader->arena, reader->job->statements, declaration);
}

/* Past the limits the statements are still read, but kept out of the tree. */
static void enter_body(Reader *reader, Stmt *owner, Span span)
{
    Control *control = reader->control;
    Stmt *body = stmt_new(reader->arena, STMT_SEQUENCE, span);
    if (control->depth <= NESTING_LIMIT && control->branches <= BRANCH_LIMIT)
        LIST_PUSH(reader->arena, owner->body, body);
    reader->statements = &body->body;
}

static Control *open_control(Reader *reader, Span span)
{
    Control *outer = reader->control;
    Control *control = ARENA_NEW(reader->arena, Control);
    *control = (Control){outer,
                         reader->statements,
                         span,
                         outer ? outer->depth + 1 : 1,
                         outer ? outer->branches : 0,
                         false,
                         NULL,
                         NULL};
    if (control->depth == NESTING_LIMIT + 1)
        report_error(reader->diagnostics, span, "this is nested deeper than the limit of %d",
                     NESTING_LIMIT);
    return reader->control = control;
}

static void close_control(Reader *reader)
{
    reader->statements = reader->control->outer_statements;
    reader->control = reader->control->outer;
}

/* Later passes write to the nodes, so each use of a name or a number needs its own. */
static Expr *copy_leaf(Reader *reader, const Expr *leaf)
{
    Expr *copy = ARENA_NEW(reader->arena, Expr);
    *copy = *leaf;
    return copy;
}

/* A loop's limit and step are evaluated once, before it starts. */
static Expr *hold(Reader *reader, Expr *value)
{
    if (value->kind == EXPR_NUMBER)
        return value;
    const char *name = arena_printf(reader->arena, "&#%d", ++reader->hidden_count);
    Expr *variable = expr_text(reader->arena, EXPR_NAME, name, value->span);
    Stmt *declaration = stmt_new(reader->arena, STMT_DECLARE, value->span);
    declaration->type = GP_TYPE_INTEGER;
    LIST_PUSH(reader->arena, declaration->operands, copy_leaf(reader, variable));
    LIST_PUSH(reader->arena, reader->prologue, declaration);
    add_simple(reader, STMT_ASSIGN, copy_leaf(reader, variable), value);
    return variable;
}

static Expr *loop_condition(Reader *reader, Expr *index, Expr *last, const Expr *step)
{
    Arena *arena = reader->arena;
    if (step->kind == EXPR_NUMBER)
        return expr_binary(arena, step->number > 0 ? OP_LESS_EQUAL : OP_GREATER_EQUAL, index, last);
    /* Whatever the step's sign; and a step of 0 makes no pass. */
    Expr *distance = expr_binary(arena, OP_SUBTRACT, last, index);
    Expr *ahead = expr_binary(arena, OP_MULTIPLY, distance, copy_leaf(reader, step));
    return expr_binary(
        arena, OP_AND, copy_leaf(reader, step),
        expr_binary(arena, OP_GREATER_EQUAL, ahead, expr_number(arena, 0, step->span)));
}

typedef struct {
    Expr *index, *first, *last, *step;
} Loop;

static bool read_header(Reader *reader, Text header, Loop *loop)
{
    int equals = text_find(header, "=", quotes_of(reader));
    TextList bounds = split_operands(reader, text_from(header, equals + 1));
    Text index = text_trim(text_head(header, equals));
    if (bounds.count < 2 || bounds.count > 3 || !text_has(index, 0, "&") ||
        !text_is_name(text_from(index, 1)))
        return REFUSE(reader, header, "a loop is written &I=first,last or &I=first,last,step");
    *loop = (Loop){read_name(reader, index), parse_expression(reader, *bounds.items[0], GOAL_VALUE),
                   parse_expression(reader, *bounds.items[1], GOAL_VALUE),
                   bounds.count == 3 ? parse_expression(reader, *bounds.items[2], GOAL_VALUE)
                                     : expr_number(reader->arena, 1, text_span(index))};
    if (loop->step && loop->step->kind == EXPR_NUMBER &&
        (!loop->step->is_integer || loop->step->number == 0))
        return REFUSE(reader, *bounds.items[2], "a loop's step is a whole number other than 0");
    return loop->index && loop->first && loop->last && loop->step;
}

void open_loop(Reader *reader, Text header, Span span)
{
    Control *control = open_control(reader, span);
    control->is_loop = true;
    Loop loop;
    if (!read_header(reader, header, &loop))
        return;
    Expr *last = hold(reader, loop.last);
    Expr *step = hold(reader, loop.step);
    add_simple(reader, STMT_ASSIGN, copy_leaf(reader, loop.index), loop.first);
    Expr *condition = loop_condition(reader, copy_leaf(reader, loop.index), last, step);
    enter_body(reader, add_simple(reader, STMT_WHILE, condition, NULL), span);
    control->increment = stmt_new(reader->arena, STMT_ASSIGN, span);
    LIST_PUSH(reader->arena, control->increment->operands, copy_leaf(reader, loop.index));
    LIST_PUSH(reader->arena, control->increment->operands,
              expr_binary(reader->arena, OP_ADD, loop.index, step));
}

void close_loop(Reader *reader)
{
    if (reader->control->increment)
        add_statement(reader, reader->control->increment);
    close_control(reader);
}

static void open_branch(Reader *reader, const Card *card, Text field)
{
    Span span = text_span(card->verb);
    Expr *condition = parse_expression(reader, field, GOAL_VALUE);
    reader->control->branch = add_simple(
        reader, STMT_IF, condition ? condition : expr_number(reader->arena, 0, span), NULL);
    enter_body(reader, reader->control->branch, span);
}

static bool is_inside(Reader *reader, const Card *card, bool wants_loop)
{
    const Control *control = reader->control;
    if (!control)
        return REFUSE(reader, card->verb, "this %s has no %s", card->operation.name,
                      wants_loop ? "DO" : "IF");
    return control->is_loop == wants_loop ||
           REFUSE(reader, card->verb, "expected %s first, for line %d",
                  control->is_loop ? "ENDDO" : "ENDIF", span_position(control->span).line);
}

static void read_else(Reader *reader, const Card *card, Text field)
{
    Control *control = reader->control;
    if (!control->branch) {
        COMPLAIN(reader, card->verb, "this IF already has its ELSE");
        return;
    }
    if (++control->branches == BRANCH_LIMIT + 1)
        COMPLAIN(reader, card->verb, "this IF has more branches than the limit of %d",
                 BRANCH_LIMIT);
    enter_body(reader, control->branch, text_span(card->verb));
    control->branch = NULL;
    if (card->operation.action == ACTION_ELSEIF)
        open_branch(reader, card, field);
}

static void read_operand_column(Reader *reader, Text field)
{
    const Expr *column = text_is_digits(field) ? read_number(reader, field) : NULL;
    if (column && column->number >= FIRST_OPERCOL && column->number <= LAST_OPERCOL)
        reader->operand_column = (int)column->number;
    else
        COMPLAIN(reader, field, "OPERCOL takes a column from %d to %d", FIRST_OPERCOL,
                 LAST_OPERCOL);
}

void read_control(Reader *reader, const Card *card, Text field)
{
    Expr *label = NULL;
    add_label(reader, card);
    switch (card->operation.action) {
    case ACTION_DECLARE:
        read_declaration(reader, card, field);
        break;
    case ACTION_LET:
        read_let(reader, field);
        break;
    case ACTION_DO:
        open_loop(reader, field, text_span(card->verb));
        break;
    case ACTION_ENDDO:
        if (is_inside(reader, card, true))
            close_loop(reader);
        break;
    case ACTION_IF:
        open_control(reader, text_span(card->verb));
        open_branch(reader, card, field);
        break;
    case ACTION_ELSEIF:
    case ACTION_ELSE:
        if (is_inside(reader, card, false))
            read_else(reader, card, field);
        break;
    case ACTION_ENDIF:
        if (is_inside(reader, card, false))
            close_control(reader);
        break;
    case ACTION_GOTO:
        label = read_label(reader, field);
        if (label)
            add_simple(reader, STMT_GOTO, label, NULL);
        break;
    case ACTION_OPERCOL:
        read_operand_column(reader, field);
        break;
    default:
        break;
    }
}

void close_controls(Reader *reader)
{
    while (reader->control) {
        report_error(reader->diagnostics, reader->control->span, "%s",
                     reader->control->is_loop ? "this DO has no ENDDO" : "this IF has no ENDIF");
        close_control(reader);
    }
}
