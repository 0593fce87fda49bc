/* Runs the layout and the scanner over one statement, and follows its brackets. */
#include "syntax/sketch.h"

#include <string.h>

#include "syntax/input_output.h"
#include "syntax/insert.h"
#include "syntax/parser.h"
#include "syntax/verbs.h"
#include "syntax/words.h"

enum { STAND_IN = 'Z' };

typedef struct {
    const Expr *head;
    int argument;
} Bracket;

typedef struct {
    Reader *reader;
    Bracket brackets[NESTING_LIMIT + 1]; /* the first is for what lies in none */
    int depth;
    Token *former;
    int former_kind;
    bool former_is_prefix; /* no value came before it */
    bool declares;         /* within a list of a procedure's arguments or temporaries */
} Walk;

static char *own_chars(Arena *arena, Text *text)
{
    char *copy = arena_copy(arena, text->chars, (size_t)text->length);
    text->chars = copy;
    return copy;
}

static Text with_latin_letters(Arena *arena, Text text)
{
    char *chars = own_chars(arena, &text);
    for (int at = 0, length; at < text.length; at += length) {
        length = character_length(chars + at);
        if (length > 1 && g_unichar_isalpha(g_utf8_get_char(chars + at)))
            memset(chars + at, STAND_IN, (size_t)length);
    }
    return text;
}

static Text with_arguments_filled(Arena *arena, Text text)
{
    char *chars = own_chars(arena, &text);
    for (int at = 0; at < text.length; at++)
        if (argument_at(text, at) >= 0)
            memset(chars + at, STAND_IN, 2);
    return text;
}

static Mention *mention_since(const Reader *reader, int count)
{
    MentionList mentions = reader->notes->mentions;
    return mentions.count > count ? mentions.items[count] : NULL;
}

/* Q*Name is Q of P$Name. */
static GpClass innermost_class(const Expr *sna)
{
    while (sna->args.items[0]->kind == EXPR_SNA && sna->args.items[0]->args.count)
        sna = sna->args.items[0];
    return gp_snas[sna->sna].class;
}

static void classify_name(const Walk *walk, const Token *token)
{
    Mention *mention = token->mention;
    if (token->expr->kind == EXPR_SNA) {
        mention->class = innermost_class(token->expr);
    } else if (walk->former_kind == '*' && walk->former_is_prefix) {
        mention->class = GP_PARAMETER;
    } else if (walk->former_kind == PROCEDURE || walk->former_kind == EXPERIMENT) {
        mention->space = SPACE_PROCEDURES;
        mention->defines = true;
    } else if (walk->former_kind == GOTO) {
        mention->space = SPACE_PLACES;
    } else if (walk->declares && (!token->head || token->head->kind == EXPR_CALL)) {
        mention->is_local = mention->defines = true;
    } else if (token->head && token->head->kind == EXPR_SNA && !token->head->args.count &&
               token->argument == 0) {
        mention->class = gp_snas[token->head->sna].class;
    }
}

/* A bracket makes the word before it a call, an SNA or an element, as in the grammar. */
static void apply_word(const Walk *walk, Token *word, int bracket)
{
    Reader *reader = walk->reader;
    GpSna sna;
    if (word->expr->kind != EXPR_NAME)
        return;
    if (bracket == OPEN && reads(reader, GP_IBM) &&
        find_sna_class(word->text, reader->dialect, &sna)) {
        word->expr = sna_new(reader, sna, NULL, word->expr->span);
        word->mention = NULL;
        return;
    }
    bool is_call = bracket == OPEN && word->expr->text[0] != '&';
    word->expr = expr_text(reader->arena, is_call ? EXPR_CALL : EXPR_ELEMENT, word->expr->text,
                           word->expr->span);
    if (is_call)
        word->mention->space = SPACE_PROCEDURES;
    else
        word->mention->class = GP_MATRIX;
}

static void follow(Walk *walk, int kind, const Token *token)
{
    Token *former = walk->former;
    Bracket *bracket = &walk->brackets[walk->depth];
    if ((kind == OPEN || kind == '[') && walk->depth < NESTING_LIMIT) {
        if (walk->former_kind == WORD)
            apply_word(walk, former, kind);
        bracket[1] = walk->former_kind == WORD ? (Bracket){former->expr, 0} : *bracket;
        walk->depth++;
    } else if (kind == CLOSE || kind == CLOSE_SQUARE) {
        walk->depth = MAX(0, walk->depth - 1);
    } else if (kind == ',') {
        bracket->argument++;
    } else if (kind == SEMICOLON || kind == SEQUENCE || kind == END) {
        walk->depth = 0;
    } else if (kind == ':' && former && former->mention) {
        former->mention->space = SPACE_PLACES;
        former->mention->defines = true;
    } else if (kind == YYerror && walk->former_kind == WORD && text_has(token->text, 0, "$")) {
        former->mention = NULL; /* Q$ still lacks its name. */
    }
    if (kind == PROCEDURE || kind == EXPERIMENT || kind == TEMPORARY)
        walk->declares = true;
    else if (kind == SEMICOLON || kind == SEQUENCE || kind == RETURN || kind == IF ||
             kind == WHILE || (kind == CLOSE && walk->depth == 0))
        walk->declares = false;
}

static void add_tokens(Reader *reader, Sketch *sketch, Text text, Goal goal, int operand)
{
    Walk walk = {.reader = reader};
    Scan scan;
    YYSTYPE value;
    Span span;
    scan_begin(&scan, reader, with_latin_letters(reader->arena, text), goal);
    next_token(&value, &span, &scan); /* only says what the goal is */
    for (;;) {
        int count = reader->notes->mentions.count;
        bool is_prefix = !scan.after_value;
        int kind = next_token(&value, &span, &scan);
        if (kind == YYEOF)
            break;
        Token *token = ARENA_NEW(reader->arena, Token);
        *token = (Token){scan.token,
                         kind == WORD || kind == DOLLAR_NAME ? value.expr : NULL,
                         NULL,
                         operand,
                         walk.depth > 0,
                         walk.brackets[walk.depth].head,
                         walk.brackets[walk.depth].argument};
        token->mention = token->expr ? mention_since(reader, count) : NULL;
        if (token->mention)
            classify_name(&walk, token);
        follow(&walk, kind, token);
        LIST_PUSH(reader->arena, sketch->tokens, token);
        walk.former = token;
        walk.former_kind = kind;
        walk.former_is_prefix = is_prefix;
    }
    scan_end(&scan);
}

/* In FILE=NAME only the second word is a name. */
static void mark_option(Sketch *sketch, int first)
{
    Token **tokens = sketch->tokens.items;
    Space space;
    if (sketch->tokens.count < first + 2 || !text_is(tokens[first + 1]->text, "=") ||
        !find_option_space(control_form(sketch->card.operation).action, tokens[first]->text,
                           &space))
        return;
    tokens[first]->mention = NULL;
    Mention *value = sketch->tokens.count == first + 3 ? tokens[first + 2]->mention : NULL;
    if (value && value->text[0] != '&')
        value->space = space;
}

static void add_operands(Reader *reader, Sketch *sketch, Text field)
{
    const Card *card = &sketch->card;
    if (control_form(card->operation).needs == NEEDS_FORMULA)
        text_list_add(reader->arena, &sketch->operands, field);
    else
        sketch->operands = split_operands(reader, field);
    if (card->operation.action == ACTION_VERB)
        sketch->stmt = verb_new(reader, card);
    FOR_EACH (Text, operand, sketch->operands) {
        int first = sketch->tokens.count;
        add_tokens(reader, sketch, *operand, GOAL_VALUE, operand_index);
        mark_option(sketch, first);
        if (sketch->stmt)
            LIST_PUSH(reader->arena, sketch->stmt->operands,
                      parse_expression(reader, *operand, GOAL_TARGET));
    }
}

static void add_points(Reader *reader, Sketch *sketch, Text lines)
{
    while (lines.length > 0) {
        Text line = take_line(&lines);
        if (!is_comment_line(line))
            add_tokens(reader, sketch, follower_field(reader, line), GOAL_VALUE, NO_OPERAND);
    }
}

static Mention *find_label(Reader *reader, Text label)
{
    int count = reader->notes->mentions.count;
    if (label.length)
        read_label(reader, with_latin_letters(reader->arena, label));
    return mention_since(reader, count);
}

Sketch sketch_passage(Arena *arena, GpDialect dialect, const Passage *passage, Text text)
{
    Passage own = *passage;
    Reader reader = {.arena = arena,
                     .diagnostics = diagnostics_new(arena),
                     .options = &(ParseOptions){0},
                     .notes = notes_new(arena),
                     .passage = &own,
                     .dialect = dialect,
                     .operand_column = passage->operand_column};
    if (passage->macro)
        text = with_arguments_filled(arena, text);
    Text lines = text;
    Sketch sketch = {.card = split_card(take_line(&lines), 1U << dialect)};
    Card *card = &sketch.card;
    sketch.is_guess = !card->operation.action && card->verb.length;
    if (sketch.is_guess) {
        *card = guess_card(&reader, *card);
        card->rest = text_skip_blanks(card->rest);
    }
    sketch.label = find_label(&reader, card->label);
    if (card->operation.action == ACTION_PROCEDURE)
        add_tokens(&reader, &sketch, text_from(text, (int)(card->verb.chars - text.chars)),
                   GOAL_PROCEDURE, NO_OPERAND);
    else if (card->operation.action)
        add_operands(&reader, &sketch, operand_field(&reader, card, &lines));
    else if (text_is_name(card->verb)) /* More than one word is likelier to be prose. */
        add_operands(&reader, &sketch, text_head(card->rest, text_find(card->rest, " ;", "\"")));
    if (is_verb(card->operation, GP_VERB_FUNCTION))
        add_points(&reader, &sketch, lines);
    return sketch;
}
