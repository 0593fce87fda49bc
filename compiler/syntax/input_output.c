/* Reads FILEDEF, CLOSE, PUTPIC, PICTURE, PUTSTRING, GETLIST and GETSTRING. */
#include "syntax/input_output.h"

#include "syntax/control.h"
#include "syntax/grammar.h"
#include "syntax/words.h"

typedef enum { OPTION_FILE, OPTION_LINES, OPTION_PICTURE, OPTION_END, OPTION_ERR, OPTIONS } Option;

static const char *const option_names[OPTIONS] = {"FILE", "LINES", "PICTURE", "END", "ERR"};

typedef struct {
    Reader *reader;
    const Card *card;
    Text options[OPTIONS];
    TextList items;
    int item_count; /* without loops and parentheses */
} Request;

static unsigned options_of(Action action)
{
    switch (action) {
    case ACTION_PUTPIC:
        return 1U << OPTION_FILE | 1U << OPTION_LINES | 1U << OPTION_PICTURE;
    case ACTION_PICTURE:
        return 1U << OPTION_LINES;
    case ACTION_PUTSTRING:
        return 1U << OPTION_FILE;
    case ACTION_GETLIST:
    case ACTION_GETSTRING:
        return 1U << OPTION_FILE | 1U << OPTION_END | 1U << OPTION_ERR;
    default:
        return 0;
    }
}

static Option find_option(Text key)
{
    Option option = 0;
    while (option < OPTIONS && !text_is(key, option_names[option]))
        option++;
    return option;
}

bool find_option_space(Action action, Text key, Space *space)
{
    Option option = find_option(key);
    *space = option == OPTION_FILE      ? SPACE_FILES
             : option == OPTION_PICTURE ? SPACE_PICTURES
             : option == OPTION_LINES   ? SPACE_VALUES
                                        : SPACE_PLACES;
    return options_of(action) & 1U << option;
}

static Request read_request(Reader *reader, const Card *card, Text field)
{
    Request request = {.reader = reader, .card = card};
    TextList operands = split_operands(reader, field);
    FOR_EACH (Text, operand, operands) {
        Text key = text_head(*operand, text_find(*operand, "=", quotes_of(reader)));
        if (key.length == operand->length || !text_is_name(key)) {
            LIST_PUSH(reader->arena, request.items, operand);
            continue;
        }
        Option option = find_option(key);
        if (!(options_of(card->operation.action) & 1U << option))
            COMPLAIN(reader, key, "%s has no option " TEXT_FORMAT "=", card->operation.name,
                     TEXT_ARGS(key));
        else if (key.length + 1 == operand->length)
            COMPLAIN(reader, *operand, "expected a value after %s=", option_names[option]);
        else
            request.options[option] = text_from(*operand, key.length + 1);
    }
    return request;
}

/* Either argument may be NULL, for none. */
static Expr *call(const Request *request, const char *name, Expr *first, Expr *second)
{
    Arena *arena = request->reader->arena;
    Expr *expr = expr_text(arena, EXPR_CALL, name, text_span(request->card->verb));
    if (first)
        expr_add(arena, expr, first);
    if (second)
        expr_add(arena, expr, second);
    return expr;
}

static void add_call(const Request *request, const char *name, Expr *first, Expr *second)
{
    add_simple(request->reader, STMT_CALL, call(request, name, first, second), NULL);
}

static Expr *empty_string(const Request *request)
{
    return expr_text(request->reader->arena, EXPR_STRING, "", text_span(request->card->verb));
}

/* After an error, a stand-in. */
static Expr *read_value(const Request *request, Text text)
{
    Expr *value = parse_expression(request->reader, text, GOAL_VALUE);
    return value ? value : empty_string(request);
}

/* A bare name stands for itself. */
static Expr *read_file_name(const Request *request, Text text)
{
    Arena *arena = request->reader->arena;
    if (text.length == 0)
        return empty_string(request);
    if (!text_is_name(text))
        return read_value(request, text);
    note_word(request->reader, text, SPACE_FILES,
              request->card->operation.action == ACTION_FILEDEF);
    return expr_text(arena, EXPR_STRING, text_upper(arena, text), text_span(text));
}

static Expr *file_of(const Request *request)
{
    return read_file_name(request, request->options[OPTION_FILE]);
}

static const char *take_picture(const Request *request, Text *lines)
{
    Reader *reader = request->reader;
    Text option = request->options[OPTION_LINES];
    const Expr *count = text_is_digits(option) ? read_number(reader, option) : NULL;
    if (option.length > 0 && (!count || count->number == 0))
        COMPLAIN(reader, option, "LINES= takes the number of lines in the picture");
    Text start = *lines;
    for (int taken = 0; taken < (count ? count->number : 1); taken++) {
        if (lines->length == 0) {
            COMPLAIN(reader, request->card->verb, "the text ends before this picture does");
            break;
        }
        take_line(lines);
    }
    Text picture = text_head(start, start.length - lines->length);
    text_mark_code(picture);
    const char *text = arena_copy(reader->arena, picture.chars, (size_t)picture.length);
    check_encoding(reader, text, picture);
    return text;
}

static void add_exit(const Request *request, Option option, Expr *condition)
{
    Reader *reader = request->reader;
    Expr *label =
        request->options[option].length ? read_label(reader, request->options[option]) : NULL;
    if (!label)
        return;
    StmtList *statements = reader->statements;
    reader->statements = &add_simple(reader, STMT_IF, condition, NULL)->body;
    add_simple(reader, STMT_GOTO, label, NULL);
    reader->statements = statements;
}

static void add_input(const Request *request, Text item)
{
    Reader *reader = request->reader;
    Expr *target = read_target(reader, item);
    if (!target)
        return;
    add_exit(request, OPTION_END, call(request, "#AT_END", NULL, NULL));
    Expr *value = NULL;
    if (request->card->operation.action == ACTION_GETSTRING) {
        value = call(request, "#GETSTRING", file_of(request), NULL);
    } else if (target->text && g_hash_table_contains(reader->strings, target->text)) {
        value = call(request, "#GET_WORD", NULL, NULL);
    } else {
        add_exit(request, OPTION_ERR,
                 expr_binary(reader->arena, OP_EQUAL, call(request, "#GET_IS_NUMBER", NULL, NULL),
                             expr_number(reader->arena, 0, target->span)));
        value = call(request, "#GET_NUMBER", NULL, NULL);
    }
    add_simple(reader, STMT_ASSIGN, target, value);
}

static void add_item(Request *request, Text item)
{
    request->item_count++;
    if (request->card->operation.action == ACTION_PUTPIC)
        add_call(request, "#PUT", read_value(request, item), NULL);
    else if (request->card->operation.action == ACTION_PUTSTRING)
        add_call(request, "#PUTSTRING", file_of(request), read_value(request, item));
    else
        add_input(request, item);
}

static bool starts_loop(Text part)
{
    Text name = text_from(part, 1);
    return text_has(part, 0, "&") && text_is_name(take_word(&name, "=")) && text_has(name, 0, "=");
}

/* Whether 1,5 is one number or two depends on how many values a GETLIST wants. Returns the count
 * of items, for the caller to fill in. */
static Expr *add_expectation(const Request *request, Expr *limit)
{
    Expr *count = expr_number(request->reader->arena, 0, limit->span);
    if (request->card->operation.action == ACTION_GETLIST)
        add_call(request, "#EXPECT", count, limit);
    return count;
}

/* 0 unless it can be evaluated twice without harm. */
static Expr *limit_of(const Request *request, TextList parts, int at)
{
    Text limit = at < parts.count ? *parts.items[at] : (Text){0};
    bool is_plain =
        limit.length > 0 && request->card->operation.action == ACTION_GETLIST &&
        (text_is_digits(limit) || (text_has(limit, 0, "&") && text_is_name(text_from(limit, 1))));
    return is_plain ? read_value(request, limit)
                    : expr_number(request->reader->arena, 0, text_span(request->card->verb));
}

/* An item, a list in parentheses, or one that ends in a loop: (&A(&I),&I=1,5). */
static void add_items(Request *request, Text text, int depth)
{
    Reader *reader = request->reader;
    Text inside = text_head(text_from(text, 1), text.length - 2);
    if (!text_has(text, 0, "(") || depth > NESTING_LIMIT ||
        text_find(text_from(text, 1), ")", quotes_of(reader)) != text.length - 2) {
        add_item(request, text);
        return;
    }
    TextList parts = split_operands(reader, inside);
    int count = MIN(1, parts.count);
    while (count < parts.count && !starts_loop(*parts.items[count]))
        count++;
    Expr *expected = NULL;
    int before = request->item_count;
    if (count < parts.count) {
        expected = add_expectation(request, limit_of(request, parts, count + 1));
        Text header = text_from(inside, (int)(parts.items[count]->chars - inside.chars));
        open_loop(reader, header, text_span(header));
    }
    for (int i = 0; i < count; i++)
        add_items(request, *parts.items[i], depth + 1);
    if (expected) {
        expected->number = request->item_count - before;
        close_loop(reader);
    }
}

static void add_all_items(Request *request)
{
    Span span = text_span(request->card->verb);
    Expr *expected = add_expectation(request, expr_number(request->reader->arena, -1, span));
    FOR_EACH (Text, item, request->items)
        add_items(request, *item, 0);
    expected->number = request->item_count;
    if (request->item_count == 0 && request->card->operation.action != ACTION_PUTPIC)
        COMPLAIN(request->reader, request->card->verb, "%s needs an item, in parentheses",
                 request->card->operation.name);
}

static void read_putpic(Request *request, Text *lines)
{
    Reader *reader = request->reader;
    Text name = request->options[OPTION_PICTURE];
    Expr *picture = empty_string(request);
    if (name.length > 0) {
        picture =
            expr_text(reader->arena, EXPR_STRING, text_upper(reader->arena, name), text_span(name));
        LIST_PUSH(reader->arena, reader->picture_uses, picture);
        note_word(reader, name, SPACE_PICTURES, false);
    } else {
        picture->text = take_picture(request, lines);
    }
    add_call(request, "#PICTURE", file_of(request), picture);
    add_all_items(request);
    add_call(request, "#PUT_END", NULL, NULL);
}

static void read_picture(const Request *request, Text *lines)
{
    Reader *reader = request->reader;
    const Card *card = request->card;
    char *name = (char *)text_upper(reader->arena, card->label);
    note_word(reader, card->label, SPACE_PICTURES, true);
    bool is_new = g_hash_table_insert(reader->pictures, name, (char *)take_picture(request, lines));
    if (card->label.length == 0)
        COMPLAIN(reader, card->verb, "PICTURE needs a label, for PICTURE= to name");
    else if (!is_new)
        COMPLAIN(reader, card->label, "the picture %s is already defined", name);
}

/* `NAME FILEDEF 'path'`, or `FILEDEF NAME,'path'` */
static void read_filedef(const Request *request)
{
    const Card *card = request->card;
    TextList items = request->items;
    if (items.count != (card->label.length ? 1 : 2)) {
        COMPLAIN(request->reader, card->verb, "write NAME FILEDEF 'path'");
        return;
    }
    add_call(request, "#FILEDEF",
             read_file_name(request, card->label.length ? card->label : *items.items[0]),
             read_value(request, *items.items[items.count - 1]));
}

void read_input_output(Reader *reader, const Card *card, Text field, Text *lines)
{
    Request request = read_request(reader, card, field);
    Action action = card->operation.action;
    if (action != ACTION_FILEDEF && action != ACTION_PICTURE)
        add_label(reader, card);
    switch (action) {
    case ACTION_FILEDEF:
        read_filedef(&request);
        break;
    case ACTION_CLOSE:
        if (request.items.count == 0)
            COMPLAIN(reader, card->verb, "CLOSE needs the name of a file");
        FOR_EACH (Text, item, request.items)
            add_call(&request, "#CLOSE", read_file_name(&request, *item), NULL);
        break;
    case ACTION_PUTPIC:
        read_putpic(&request, lines);
        break;
    case ACTION_PICTURE:
        read_picture(&request, lines);
        break;
    default:
        if (action == ACTION_GETLIST || request.options[OPTION_END].length)
            add_call(&request, "#GET_LINE", file_of(&request), NULL);
        add_all_items(&request);
    }
}

void resolve_pictures(Reader *reader)
{
    FOR_EACH (Expr, use, reader->picture_uses) {
        const char *text = g_hash_table_lookup(reader->pictures, use->text);
        if (text)
            use->text = text;
        else
            report_error(reader->diagnostics, use->span, "no PICTURE has this label");
    }
}
