/* A program that uses the old version of a library, and where it does. */
#pragma once

#include "diff/class_diff.h"
#include "input/scan.h"

typedef struct {
    const char *source, *archive; /* entry_source, and the short name of its container */
    Slice owner;
    Slice member, descriptor; /* no data outside a member */
    Slice source_file;        /* no data if unknown */
    const char *use;          /* "call", "subtype", "override", ... */
    int32_t pc;               /* -1 outside code */
    uint16_t line;            /* 0 if unknown */
} ClientPlace;

typedef struct Client Client;

/* Reads every class of `inputs`, of which the first is the library and the rest the program. It
 * keeps nothing of them. Adds a message to `unreadable` for each entry that it cannot read.
 * It notes the uses of a class only if `only`, a set of Slices, has its name. */
Client *client_new(Inputs *inputs, GHashTable *only, unsigned threads, Progress *progress,
                   GPtrArray *unreadable);
void client_free(Client *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Client, client_free)

size_t client_class_count(const Client *client);

/* Why finding no change would say nothing: the program has no class, or none uses the library,
 * which goes by that name. NULL if some class does. */
char *client_doubt(const Client *client, const char *library);

/* The ClientPlaces that a judged change touches, in input order; NULL if there is none.
 * Thread-safe. */
GPtrArray *client_places(const Client *client, const ClassDiff *diff, const Change *change);
