/* Two versions of a method's body, line against line.
 *
 * Spelling is no change: pool indexes, ldc against ldc_w, iload_1 against iload 1, bipush against
 * ldc, the two kinds of switch. Nor is what follows from the rest: offsets, max_stack, max_locals
 * and stack maps. A jump has changed if it lands on another instruction. */
#pragma once

#include "classfile/code.h"
#include "diff/fingerprint.h"
#include "diff/matching.h"

typedef enum {
    CODE_INSTRUCTION, /* also bytes that are none; a switch stands for its default too */
    CODE_CASE,        /* of the switch at `pc` */
    CODE_NODE,        /* after the instructions: a handler, or a row of one of Code's attributes */
    CODE_JAVA, /* of a body that is shown as Java; `pc` is of an instruction on it, or before it */
} CodeLineKind;

typedef struct {
    CodeLineKind kind;
    uint32_t pc;
    uint32_t case_index;
    const Node *node;
    char *java; /* escaped */
} CodeLine;

/* A line of both versions, or of one: the other is then UNMATCHED. In each run of changes the
 * removed lines come first. */
typedef struct {
    uint32_t lines[SIDES];
} CodeRow;

static inline bool code_row_is_change(CodeRow row)
{
    return row.lines[OLD] == UNMATCHED || row.lines[NEW] == UNMATCHED;
}

typedef struct {
    Slice bytes[SIDES];
    CodeLine *lines[SIDES];
    CodeRow *rows;
    uint32_t line_counts[SIDES]; /* only for Java */
    uint32_t row_count;
    uint32_t changed[SIDES]; /* how many lines were removed, and added */
} CodeDiff;

/* NULL if the bodies mean the same. A method that is NULL, or has no body, has no lines. With
 * `debug`, line numbers and local variables' names count. */
CodeDiff *code_diff_new(Fingerprints prints[SIDES], const Node *const methods[SIDES], bool debug);
/* The same for two arrays of CODE_JAVA lines, which it takes over. Indentation is no change. */
CodeDiff *code_diff_of_java(GArray *lines[SIDES]);
void code_diff_free(CodeDiff *diff);

/* Of a whole body, without debug information. */
uint64_t code_fingerprint(Fingerprints *prints, const Node *method);
