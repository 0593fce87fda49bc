/* Puts a Help together, and the kinds of entry that do so. */
#ifndef HELP_COMPOSE_H
#define HELP_COMPOSE_H

#include "help/rows.h"

/* A phrase, with a capital and a full stop. */
const char *as_sentence(Arena *arena, const char *phrase);

/* Adds a sentence to the details. */
void add_detail(Arena *arena, Help *help, const char *sentence);

/* From a name as PART writes it. */
HelpPart *part_new(Arena *arena, const char *name, const char *text);

/* Adds the separator and then the part to the form. */
void write_part(Arena *arena, Help *help, const char *separator, HelpPart *part);

/* Each fills in a Help that has the entry's name and text. It returns false if none of the
 * dialects has the entry. */
bool describe_statement(Arena *arena, Help *help, const Row *entry, unsigned dialects,
                        Written written);
bool describe_routine(Arena *arena, Help *help, const Row *entry, unsigned dialects);
bool describe_sna(Arena *arena, Help *help, const Row *entry, unsigned dialects);

/* "the facility is owned" for an SNA whose help is "1 if owned"; otherwise NULL. */
const char *state_in_words(Arena *arena, GpSna sna);

#endif
