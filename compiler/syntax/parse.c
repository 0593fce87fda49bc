/* Reads a deck line by line, and hands each statement to the stage that knows it. */
#include "syntax/parse.h"

#include "syntax/control.h"
#include "syntax/dialect.h"
#include "syntax/input_output.h"
#include "syntax/insert.h"
#include "syntax/order.h"
#include "syntax/plus_minus.h"
#include "syntax/verbs.h"
#include "syntax/words.h"

static void read_lines(Reader *reader, Deck *deck, Text lines);

static void begin_job(Reader *reader, Deck *deck)
{
    reader->job = ARENA_NEW(reader->arena, Job);
    LIST_PUSH(reader->arena, deck->jobs, reader->job);
    reader->statements = &reader->job->statements;
}

static void end_job(Reader *reader)
{
    close_controls(reader);
    FOR_EACH (Stmt, stmt, *reader->statements)
        LIST_PUSH(reader->arena, reader->prologue, stmt);
    *reader->statements = reader->prologue;
    reader->prologue = (StmtList){0};
    if (reads(reader, GP_IN_PC))
        order_by_line_numbers(reader, reader->statements);
    else if (reads(reader, GP_IBM))
        find_redefined_blocks(*reader->statements);
}

static void read_inserted(Reader *reader, Deck *deck, Text inserted)
{
    reader->depth++;
    read_lines(reader, deck, inserted);
    reader->depth--;
}

static void read_included(Reader *reader, Deck *deck, Text name)
{
    Text inserted;
    if (!include_file(reader, name, &inserted))
        return;
    LIST_PUSH(reader->arena, deck->files, inserted.file);
    reader->passage->included = inserted.file;
    read_inserted(reader, deck, inserted);
}

static void warn_of_rest(Reader *reader, Text lines)
{
    while (lines.length > 0) {
        Card card = split_card(take_line(&lines), 1U << reader->dialect);
        if (card.operation.action && !is_verb(card.operation, GP_VERB_END)) {
            report_warning(reader->diagnostics, WARN_AFTER_END, text_span(card.verb),
                           "the model has ended at END, so the rest is not read");
            return;
        }
    }
}

static void read_statement(Reader *reader, Deck *deck, const Card *card, Text field, Text *lines)
{
    switch (card->operation.verb) {
    case GP_VERB_SIMULATE:
        break;
    case GP_VERB_END:
        reader->has_ended = true;
        warn_of_rest(reader, *lines);
        break;
    case GP_VERB_JOB:
        if (deck->jobs.count == JOB_LIMIT) {
            COMPLAIN(reader, card->verb, "this deck has more jobs than the limit of %d", JOB_LIMIT);
            reader->has_ended = true;
            break;
        }
        end_job(reader);
        begin_job(reader, deck);
        break;
    case GP_VERB_INCLUDE:
        read_included(reader, deck, field);
        break;
    case GP_VERB_FUNCTION:
        read_function(reader, card, field, lines);
        break;
    default:
        if (reads(reader, GP_IBM))
            read_ibm_verb(reader, card, field);
        else
            read_verb(reader, card, field);
    }
}

static void read_synonym(Reader *reader, Card card, Text field)
{
    StmtList *statements = reader->statements;
    reader->statements = &reader->prologue;
    card.operation.verb = GP_VERB_EQU;
    read_ibm_verb(reader, &card, field);
    reader->statements = statements;
}

static void read_operation(Reader *reader, Deck *deck, const Card *card, Text field, Text *lines)
{
    Text inserted;
    Span span = text_span(card->verb);
    const char *name = card->operation.name;
    switch (card->operation.action) {
    case ACTION_VERB:
        read_statement(reader, deck, card, field, lines);
        break;
    case ACTION_SYN:
        read_synonym(reader, *card, field);
        break;
    case ACTION_STARTMACRO:
        define_macro(reader, card, lines);
        break;
    case ACTION_ENDMACRO:
        COMPLAIN(reader, card->verb, "this ENDMACRO has no STARTMACRO");
        break;
    case ACTION_MACRO:
        if (expand_macro(reader, card, field, &inserted))
            read_inserted(reader, deck, inserted);
        break;
    case ACTION_IGNORE:
        break;
    case ACTION_DISPLAY:
        report_note(reader->diagnostics, span, "%s shows nothing: transactions pass through it",
                    name);
        add_empty_block(reader, *card, true);
        break;
    case ACTION_SCREEN:
        report_note(reader->diagnostics, span, "%s is for GPSS/PC's own session, and is skipped",
                    name);
        break;
    case ACTION_FOREIGN:
        COMPLAIN(reader, card->verb, "%s is not supported: it runs code from outside the model",
                 name);
        add_empty_block(reader, *card, false);
        break;
    case ACTION_REFUSE:
        COMPLAIN(reader, card->verb, "%s is not supported", name);
        add_empty_block(reader, *card, false);
        break;
    case ACTION_FILEDEF:
    case ACTION_CLOSE:
    case ACTION_PUTPIC:
    case ACTION_PICTURE:
    case ACTION_PUTSTRING:
    case ACTION_GETLIST:
    case ACTION_GETSTRING:
        read_input_output(reader, card, field, lines);
        break;
    default:
        read_control(reader, card, field);
    }
}

static void keep_field(Reader *reader, Stmt *stmt, Text field)
{
    if (!stmt->field && field.length)
        stmt->field = g_strchomp(arena_copy(reader->arena, field.chars, (size_t)field.length));
}

/* What follows SIMULATE is a remark, and an INCLUDE may name a folder of this machine. */
static void mark_code(const Card *card, Text field)
{
    text_mark_code(text_head(card->line, (int)(card->rest.chars - card->line.chars)));
    GpVerb verb = card->operation.verb;
    if (card->operation.action != ACTION_VERB || (verb != GP_VERB_SIMULATE && verb != GP_VERB_END &&
                                                  verb != GP_VERB_JOB && verb != GP_VERB_INCLUDE))
        text_mark_code(field);
}

/* A block such as BLET has the control statement as its body. */
static void read_card(Reader *reader, Deck *deck, const Card *card, Text *lines)
{
    Text field = operand_field(reader, card, lines);
    mark_code(card, field);
    if (!check_plus_minus(reader, card, field)) {
        add_verb(reader, verb_new(reader, card), false);
        return;
    }
    Card outer = *card;
    Card inner = *card;
    inner.operation = control_form(card->operation);
    if (inner.operation.name == card->operation.name) {
        StmtList *list = reader->statements;
        int count = list->count;
        read_operation(reader, deck, card, field, lines);
        if (card->operation.action == ACTION_VERB && list->count == count + 1)
            keep_field(reader, list->items[count], field);
        return;
    }
    bool labels_file =
        inner.operation.action == ACTION_FILEDEF && split_operands(reader, field).count == 1;
    (labels_file ? &outer : &inner)->label.length = 0;
    Stmt *block = verb_new(reader, &outer);
    keep_field(reader, block, field);
    int errors = diagnostics_error_count(reader->diagnostics);
    StmtList *statements = reader->statements;
    reader->statements = &block->body;
    if (block->verb == GP_VERB_BSTORAGE)
        read_capacities(reader, &inner, field);
    else
        read_operation(reader, deck, &inner, field, lines);
    reader->statements = statements;
    add_verb(reader, block, diagnostics_error_count(reader->diagnostics) == errors);
}

static void read_numbered_card(Reader *reader, Deck *deck, const Card *card, Text *lines)
{
    int count = reader->statements->count;
    read_card(reader, deck, card, lines);
    const Expr *number = read_number(reader, card->number);
    if (number && reader->statements->count > count && card->operation.verb != GP_VERB_INCLUDE) {
        reader->statements->items[count]->is_numbered = true;
        reader->statements->items[count]->line_number = number->number;
    }
}

static void check_spelling(Reader *reader, const Card *card)
{
    const char *name = card->operation.name;
    if (card->operation.action == ACTION_DECLARE ||
        g_ascii_strncasecmp(card->verb.chars, name, (gsize)card->verb.length) == 0)
        return;
    offer_text(reader, card->verb, card->verb, name);
    report_warning(reader->diagnostics, WARN_LOOSE_VERB, text_span(card->verb),
                   "reading '" TEXT_FORMAT "' as %s, by its first letters", TEXT_ARGS(card->verb),
                   name);
}

/* GPSS World has no END, but people close its models with one out of habit. */
static bool is_final_end(const Card *card, Text lines)
{
    if (!text_is(card->verb, "END"))
        return false;
    while (lines.length > 0)
        if (!is_comment_line(take_line(&lines)))
            return false;
    return true;
}

static void read_line(Reader *reader, Deck *deck, Text *lines)
{
    Text start = *lines;
    Card card = split_card(take_line(lines), 1U << reader->dialect);
    reader->passage->operation = card.operation;
    if (card.operation.action == ACTION_PROCEDURE) {
        if (card.label.length)
            COMPLAIN(reader, card.label, "%s takes no label", card.operation.name);
        *lines = text_from(start, (int)(card.verb.chars - start.chars));
        Stmt *procedure = parse_procedure(reader, take_procedure(reader, lines));
        if (procedure)
            add_statement(reader, procedure);
        reader->passage->procedure = procedure;
    } else if (card.operation.action) {
        check_spelling(reader, &card);
        if (card.number.length && reads(reader, GP_IN_PC))
            read_numbered_card(reader, deck, &card, lines);
        else
            read_card(reader, deck, &card, lines);
    } else if (reads(reader, GP_IN_PC) && text_has(card.verb, 0, "@")) {
        read_included(reader, deck, text_from(card.verb, 1));
    } else if (card.verb.length) {
        if (!is_final_end(&card, *lines))
            report_unknown(reader, card, lines);
    } else if (!is_comment_line(card.rest)) {
        COMPLAIN(reader, card.rest, "expected a label or a verb; a comment starts with ';'");
    }
}

static void read_passage(Reader *reader, Deck *deck, Text *lines)
{
    Passage *outer = reader->passage;
    Passage passage = {.text = *lines};
    int errors = diagnostics_error_count(reader->diagnostics);
    reader->passage = note_passage(reader, &passage);
    read_line(reader, deck, lines);
    reader->passage->text.length -= lines->length;
    reader->passage->has_error = diagnostics_error_count(reader->diagnostics) > errors;
    reader->passage = outer;
}

static void read_lines(Reader *reader, Deck *deck, Text lines)
{
    while (lines.length > 0 && !reader->has_ended) {
        Text start = text_skip_blanks(lines);
        int comment = reads(reader, GP_IN_WORLD) ? block_comment_length(start) : 0;
        if (comment < 0) {
            COMPLAIN(reader, text_head(start, 2), "this comment has no closing */");
            return;
        }
        if (comment > 0)
            lines = text_from(start, comment);
        else
            read_passage(reader, deck, &lines);
    }
}

static void read_deck(Reader *reader, Deck *deck, Text text)
{
    reader->dialect = deck->dialect;
    reader->operand_column = reads(reader, GP_IN_H) ? H_OPERAND_COLUMN : IBM_OPERAND_COLUMN;
    reader->macros = arena_string_map(reader->arena);
    reader->strings = arena_string_map(reader->arena);
    reader->pictures = arena_string_map(reader->arena);
    begin_job(reader, deck);
    read_lines(reader, deck, text);
    end_job(reader);
    resolve_pictures(reader);
}

Deck *parse_deck(Arena *arena, Diagnostics *diagnostics, const SourceFile *file,
                 const ParseOptions *options)
{
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .options = options, .file = file};
    Deck *deck = ARENA_NEW(arena, Deck);
    deck->file = file;
    LIST_PUSH(arena, deck->files, file);
    deck->compat = options->compat;
    choose_dialect(&reader, deck);
    deck->notes = reader.notes = options->takes_notes ? notes_new(arena) : NULL;
    read_deck(&reader, deck, text_of_file(file));
    return deck;
}

StmtList parse_command_string(Arena *arena, Diagnostics *diagnostics, const char *text, Span where,
                              bool compat)
{
    ParseOptions options = {.compat = compat};
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .options = &options};
    Deck deck = {.dialect = GP_DIALECT_WORLD};
    read_deck(&reader, &deck, text_pinned(text, where));
    return deck.jobs.items[0]->statements;
}
