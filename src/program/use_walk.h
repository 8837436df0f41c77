/* The state of uses_walk. */
#pragma once

#include "classfile/skim.h"
#include "program/uses.h"

typedef struct {
    const ClassFile *cls;
    const UseFilter *filter;
    uint8_t *answers;  /* by pool index: the Wants granted, and above them those that were asked */
    bool in_pool;      /* the pool has a wanted entry that code can name */
    bool in_bootstrap; /* it has one that a bootstrap method can be given */
    bool has_labels;   /* WANT_LABELS, and the class may have some */
    bool low_bytes[256]; /* of the indexes of those entries, to pass over code that has none */
    Use at;              /* the place that has been reached */

    SkimList code_attributes; /* of the method being read */
    uint32_t code_length;
    uint16_t *lines;    /* by pc; made at the method's first use */
    GPtrArray *recipes; /* by bootstrap method: the wanted constants behind it, once known */
} UseWalk;

bool use_walk_wants(UseWalk *walk, uint16_t index, Want want);

/* Whether an entry other than a Utf8 is wanted for anything. */
bool use_walk_wants_any(UseWalk *walk, uint16_t index);

/* Reports `use` at the place reached. */
void use_walk_emit(UseWalk *walk, Use use);

/* Reports a pool entry if it is wanted, as `kind` unless it is a constant or only its types are.
 * True if the filter has singled it out. */
bool use_walk_entry(UseWalk *walk, uint16_t index, UseKind kind, const char *role);

/* The same for a Utf8 that is a descriptor or signature. */
bool use_walk_types(UseWalk *walk, uint16_t index, const char *role);

/* Reports the uses in the instructions and handlers of a Code attribute, and sets
 * `code_attributes`. */
void use_walk_code(UseWalk *walk, Slice body);

/* Reports those in an attribute that holds annotations, or in any other that is read as nodes. */
void use_walk_nodes(UseWalk *walk, const SkimAttribute *attribute);
