/* One open class or resource. Reference-counted: views, history and marks share it. */
#pragma once

#include "classfile/node.h"
#include "classfile/skim.h"
#include "diff/counterpart.h"
#include "input/entry.h"
#include "input/source.h"
#include "ui/core/job.h"

/* Something wrong at a node: damage, or what an analysis found. */
typedef struct {
    const Node *node;
    char *message; /* not escaped */
    bool is_note;
} Finding;

typedef struct {
    const Entry *entry; /* NULL once a reload or an edit has made the document stale */
    char *source;
    GBytes *bytes;  /* empty if it could not be read */
    ClassFile *cls; /* NULL for a resource */
    char *trouble;  /* why it could not be read, or what is wrong although it was; or NULL */

    GPtrArray *findings;  /* Finding, as they were added */
    GPtrArray *echoes;    /* Finding: marks that only repeat one of those elsewhere */
    GHashTable *marked;   /* a node with a finding, or above one → its own Finding or NULL */
    const Node *scanned;  /* how far the search for damage has come */
    uint32_t checks_done; /* of those in checks.c */

    SkimList unverified; /* methods */
    const char *refusal; /* the error of a JVM, for something within it; or NULL */
    bool has_echoes;     /* see Refusal */
    Job *link_check;     /* while it runs */
    char *link_trouble;  /* why its links could not be checked, or NULL */

    ChangeMarks *changes; /* by its edits, or by the last recompiling; NULL if there are none */
    char *description;    /* of a resource, once it has been shown */
    Source *source_text;
    bool source_sought;
    GPtrArray *registry;
} Document;

/* Reads the entry. The document is in `registry` for as long as it lives. Never fails. */
Document *document_open(const Entry *entry, GPtrArray *registry);

Document *document_ref(Document *document);
void document_unref(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_unref)

Slice document_bytes(const Document *document);

/* It then shows on the node's rows, in Explain and in the list of problems. */
void document_add_finding(Document *document, const Node *node, bool is_note, const char *message);

/* The same, but it is neither listed nor counted, and a node that has a mark gets no second. */
void document_add_echo(Document *document, const Node *node, bool is_note, const char *message);

/* The first at this very node, or NULL. */
const Finding *document_finding(const Document *document, const Node *node);

/* Whether there is one at or below it. */
bool document_is_marked(const Document *document, const Node *node);
