#include "syntax/notes.h"

#include "syntax/reader.h"

Notes *notes_new(Arena *arena)
{
    Notes *notes = ARENA_NEW(arena, Notes);
    *notes = (Notes){.arena = arena, .by_expr = arena_pointer_map(arena)};
    return notes;
}

Passage *note_passage(Reader *reader, Passage *passage)
{
    if (!reader->notes)
        return passage;
    Passage *kept = ARENA_NEW(reader->arena, Passage);
    *kept = *passage;
    kept->job = reader->job;
    kept->operand_column = reader->operand_column;
    LIST_PUSH(reader->arena, reader->notes->passages, kept);
    return kept;
}

static Mention *add_mention(Reader *reader, Text word)
{
    Notes *notes = reader->notes;
    Span spelling = text_spelling(word);
    Mention *mention = ARENA_NEW(notes->arena, Mention);
    *mention = (Mention){.span = spelling.file ? spelling : text_span(word),
                         .is_spelt = spelling.file,
                         .class = GP_NO_CLASS,
                         .passage = reader->passage};
    LIST_PUSH(notes->arena, notes->mentions, mention);
    return mention;
}

void note_name(Reader *reader, Text word, const Expr *name)
{
    if (!reader->notes)
        return;
    Mention *mention = add_mention(reader, word);
    mention->text = name->text;
    mention->expr = name;
    g_hash_table_insert(reader->notes->by_expr, (void *)name, mention);
}

void note_word(Reader *reader, Text word, Space space, bool defines)
{
    if (!reader->notes || !text_is_name(word))
        return;
    Mention *mention = add_mention(reader, word);
    mention->text = text_upper(reader->arena, word);
    mention->space = space;
    mention->defines = defines;
}

static Mention *mention_of(const Notes *notes, const Expr *name)
{
    return notes ? g_hash_table_lookup(notes->by_expr, name) : NULL;
}

void note_role(Reader *reader, const Expr *name, Space space, bool defines)
{
    Mention *mention = mention_of(reader->notes, name);
    if (!mention)
        return;
    mention->space = space;
    mention->defines = defines;
}

void note_block_label(Reader *reader, const Expr *label)
{
    Mention *mention = mention_of(reader->notes, label);
    if (!mention)
        return;
    mention->class = GP_BLOCK;
    mention->defines = true;
}
