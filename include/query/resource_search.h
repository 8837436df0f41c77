/* A search for a name or a string, asked of a file that is no class. */
#pragma once

#include "query/search.h"

typedef struct {
    const Entry *entry;
    uint32_t line; /* from 1; 0 if it is the file's name that matches */
    Slice text;    /* that line without its indentation, or the part of a long one that matches */
} ResourceHit;

typedef void (*ResourceVisitor)(const ResourceHit *hit, void *data);

static inline bool search_takes_resources(const Search *search)
{
    return search->kind == SEARCH_NAME || search->kind == SEARCH_STRING;
}

/* `head` is the entry's bytes, or their start. Strings are looked for in the first 64 MB of a file
 * of text. Fails if the rest cannot be read, and as search_class does. */
bool search_resource(const Search *search, const Entry *entry, Slice head, ResourceVisitor visit,
                     void *data, GError **error);
