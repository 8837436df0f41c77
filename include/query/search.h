/* One question to ask of class after class. It is immutable, so any thread may ask it. */
#pragma once

#include "program/index.h"
#include "program/uses.h"
#include "query/pattern.h"
#include "query/target.h"

typedef enum {
    SEARCH_USES,
    SEARCH_STRING,     /* in code, constant fields, concatenations and annotations */
    SEARCH_NAME,       /* of the classes, fields and methods that are declared */
    SEARCH_NUMBER,     /* in code, constant fields, switches and annotations */
    SEARCH_ANNOTATION, /* Use.node is the annotation's type_index */
    SEARCH_SUBTYPES,   /* Use.index is the direct supertype that leads there */
} SearchKind;

typedef struct {
    SearchKind kind;
    Target *target;   /* for uses, an annotation and subtypes */
    Pattern *pattern; /* for a string and a name */
    Number number;
} Search;

/* Fails if `what` is not what that kind of search takes. */
Search *search_parse(Loader *loader, SearchKind kind, const char *what, bool ignore_case,
                     GError **error);

/* Takes the target over. */
Search *search_for_uses(Target *target);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* The only entries that can have hits; NULL if the index cannot tell. */
GPtrArray *search_candidates(const Search *search, const UsageIndex *index);

/* Visits the hits in file order. Most classes are turned down from their pool alone. Fails if
 * some text could not be matched: see pattern_matches. */
bool search_class(const Search *search, const ClassFile *cls, UseVisitor visit, void *data,
                  GError **error);
