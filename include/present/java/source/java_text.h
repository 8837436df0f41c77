/* A unit as Java source, and which part of that stands for which instructions. */
#pragma once

#include "decompile/unit.h"
#include "present/text/text.h"

/* What every text starts with. */
#define JAVA_TEXT_MARK "// Decompiled by classview"

#define NO_SPAN UINT32_MAX

typedef enum { SPAN_CLASS, SPAN_MEMBER, SPAN_STATEMENT, SPAN_EXPRESSION, SPAN_TYPE } SpanKind;

/* A stretch of the text. They nest, and come in the order in which they start. */
typedef struct {
    uint32_t start, end; /* in bytes, which count the codes of styles */
    uint32_t parent;
    uint32_t declared_at; /* for a variable, where its name is declared; else 0 */
    uint8_t kind;
    union {
        uint32_t part;    /* of a class or a member */
        uint32_t origin;  /* of a statement or an expression: its main instruction, or 0 */
        const char *name; /* of a type: the class's */
    };
} Span;

/* A class of the unit, or a member of one, whether or not it is shown. */
typedef struct {
    const Entry *entry;
    const char *class_name;
    Slice name, descriptor; /* no data for a class */
    bool is_method;
    uint32_t position; /* among the fields or the methods */
    uint32_t span;     /* its own, or else that of what stands for it; NO_SPAN if it is left out */
    /* The text numbers all instructions, each method's from here. Such a number is an origin. */
    uint32_t first_origin, instruction_count;
    const uint16_t *pcs;
    const char *problem; /* why it is not shown as Java, or NULL */
} JavaPart;

typedef struct {
    /* Which methods are shown; NULL for all. One in a lambda or a class brings the code around it.
     */
    bool (*wants)(Slice class_name, Slice name, Slice descriptor, const void *data);
    const void *data;
    bool has_spans;
} JavaOptions;

typedef struct {
    uint32_t start; /* of its line */
    const char *name;
} JavaImport;

/* It outlives the unit. */
typedef struct {
    GString *text; /* empty if no method is wanted */
    GArray *parts; /* JavaPart, by first_origin; the top-level class comes first */
    GArray *spans; /* Span */
    ARENA_LIST(JavaImport) imports;
    uint32_t *owners; /* by origin: the one span that has it, or NO_SPAN in what is left out */
    bool is_cut;      /* at TEXT_LIMIT_MB */
    Arena arena;
} JavaText;

JavaText *java_text_new(Unit *unit, TextMode mode, JavaOptions options);
void java_text_free(JavaText *java);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JavaText, java_text_free)

static inline const Span *java_span(const JavaText *java, uint32_t index)
{
    return &g_array_index(java->spans, Span, index);
}

static inline const JavaPart *java_part(const JavaText *java, uint32_t index)
{
    return &g_array_index(java->parts, JavaPart, index);
}

/* The method that has that instruction. */
const JavaPart *java_part_at(const JavaText *java, uint32_t origin);

/* A member of the entry's class by its position, or with `member` NULL the class; else NULL. */
const JavaPart *java_part_of(const JavaText *java, const Entry *entry, const Node *member);

/* The method's instruction at or before that pc. */
uint32_t java_origin_at(const JavaPart *method, uint32_t pc);

/* The first span after this one and all those in it. */
uint32_t java_span_after(const JavaText *java, uint32_t span);

/* Whether a span, which may be NO_SPAN, is the other or lies in it. */
bool java_span_is_within(const JavaText *java, uint32_t span, uint32_t outer);

/* The keys `text`, `problems` and `spans`, of a plain text. */
void java_text_json(Text *text, const JavaText *java);

/* "a/b/C.java": each part of the class's name as the text spells it, in UTF-8. */
char *java_file_name(Slice class_name);
