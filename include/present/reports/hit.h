/* The hits of a search, as text and as JSON. */
#pragma once

#include "present/java/type.h"
#include "query/resource_search.h"

/* What showing a search's hits needs, worked out once. Any thread may use it. */
typedef struct {
    const Search *search; /* must outlive it */
    GArray *defaults;     /* of an annotation's elements, or NULL */
} HitPrinter;

HitPrinter *hit_printer_new(const Search *search);
void hit_printer_free(HitPrinter *printer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HitPrinter, hit_printer_free)

/* "a.b.Main" or "Main.run(String)"; see program/symbol.h. */
void text_symbol(Text *text, const Reference *symbol);

/* "call", in the style of that kind, and padded to the width of the others of its search. */
void hit_kind(Text *text, SearchKind search, UseKind kind);

/* The class, and the member that the hit is in: "a.Main.run(String)". */
void hit_holder(Text *text, const ClassFile *cls, const Use *use, Names names);

/* What was found there: "Base.size()", "cast: Base[]", "@Retry(times = 3)". May be empty. */
void hit_subject(Text *text, const HitPrinter *printer, const ClassFile *cls, const Use *use,
                 Names names);

/* The keys `pc`, `line`, `kind` and any `role`. */
void hit_use_json(Text *text, const Use *use);

/* The class that hits are in. */
typedef struct {
    const ClassFile *cls;
    const char *source; /* entry_source */
    const char *origin; /* for the end of a text row, or NULL */
    Slice source_file;  /* may have no data */

    /* The last row's holder, and where its text lies in the output. Zero at first. */
    Slice holder_name, holder_descriptor;
    size_t holder_start, holder_length;
} HitClass;

/* Each writes a whole line. The rows of one class must all go into one Text. */
void hit_row_text(Text *text, const HitPrinter *printer, HitClass *in, const Use *use);
void hit_row_json(Text *text, const HitPrinter *printer, HitClass *in, const Use *use);

/* The same for a hit in a resource, which names its archive if that is nested or one of `several`.
 */
void resource_hit_text(Text *text, const ResourceHit *hit, bool several);
void resource_hit_json(Text *text, const ResourceHit *hit);

/* What stands for hit_kind there. */
void resource_hit_kind(Text *text);
