/* The one encoder: from an Assembly to the bytes of a Code attribute. */
#pragma once

#include "edit/draft/assembly.h"

/* A Code attribute in two parts, so that other stack maps can be put in. */
typedef struct {
    GString *bytes; /* from code_length on, without the StackMapTable */
    GString *maps;  /* the body of that; empty if there is none */
    size_t count_at, maps_at;
    uint16_t table_count;
    uint32_t max_locals; /* that its instructions and tables need */
    bool has_joins;      /* so that it needs maps */
    bool has_subroutines;
    bool has_new_joins;       /* a far branch was made to jump over a goto_w */
    char *refusal;            /*  NULL if all is well */
    const CodeItem *at_fault; /* or NULL */
} EncodedCode;

/* Sets each item's pc. `encoded` is zero, or holds an earlier result. */
void encode_code(Assembly *code, EncodedCode *encoded);
void encoded_code_clear(EncodedCode *encoded);

/* Appends the whole attribute. */
void encoded_code_put(const EncodedCode *encoded, Draft *draft, uint16_t max_stack, GString *out);
