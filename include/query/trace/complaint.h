/* What the message of a linkage error names. JVMs word these in many ways, and differently in each
 * release, so it goes by the names in a message and not by its sentences. */
#pragma once

#include "query/trace/log.h"
#include "query/typed_name.h"

/* The texts are modified UTF-8, and classes have their internal names. */
typedef struct {
    GPtrArray *names; /* char *: every word that may be a class or a member, in order */
    /* What is missing, or the verifier's location; only an owner for a missing class. */
    TypedName subject;
    uint16_t newest_major;  /* that the JVM could load, if it says; else 0 */
    bool is_of_initializer; /* the class was found, but its <clinit> had thrown */
} Complaint;

Complaint complaint_of(const Stack *stack);
void complaint_clear(Complaint *complaint);

bool complaint_names(const Complaint *complaint, Slice name);
