/* The files that are open in the editor, whose text counts in place of what is on the disk. */
#ifndef LSP_DOCUMENTS_H
#define LSP_DOCUMENTS_H

#include <jansson.h>

#include "source/file.h"

typedef struct {
    char *uri;
    char *path; /* the URI itself, for one that is no file's */
    char *key;  /* the same for every path to the file */
    GString *text;
    json_int_t version;
    bool is_placed; /* the search for a model that includes it has been made */
} Document;

Document *document_new(const char *uri, const char *text, size_t length);
void document_free(Document *document);

bool document_has_line(const Document *document, int line);

/* Applies one of didChange's `contentChanges`. False if it is malformed. */
bool document_change(Document *document, const json_t *change);

/* The caller frees each of these. */
char *path_of_uri(const char *uri);
char *uri_of_path(const char *path);
char *key_of_path(const char *path);

#endif
