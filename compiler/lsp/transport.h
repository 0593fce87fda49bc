/* The framing of the protocol's messages: a header that gives a length, and then JSON. */
#ifndef LSP_TRANSPORT_H
#define LSP_TRANSPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "source/arena.h"

typedef struct {
    FILE *in, *out;
    bool is_lost; /* after a bad header, until the next good one */
} Transport;

/* Returns the next message, or else NULL with what is wrong with it in `*problem`. At the end of
 * the input both are NULL. */
json_t *transport_receive(Transport *transport, Arena *arena, const char **problem);

/* These take over their JSON. */
void transport_send(Transport *transport, json_t *message);
void transport_notify(Transport *transport, const char *method, json_t *params);
/* Has the editor show a warning. */
void transport_warn(Transport *transport, const char *text);

/* A model's text may hold bytes that are not UTF-8, and JSON may not. */
json_t *json_text(const char *text);

#endif
