/* Names, descriptors and signatures as Java source writes them. */
#pragma once

#include "classfile/signature.h"
#include "present/text/text.h"

typedef enum {
    NAMES_SIMPLE,    /* Map$Entry */
    NAMES_QUALIFIED, /* java.util.Map$Entry */
    NAMES_SOURCE,    /* Map.Entry, within the text's scope; declarations name their parameters */
    /* Qualified, and with javap's habits: it hides every bound of Object, or with -v none. */
    NAMES_JAVAP,
    NAMES_JAVAP_VERBOSE,
} Names;

/* An internal name, or an array's descriptor. */
void text_class(Text *text, Slice name, Names names);

/* One type of a descriptor or signature, or V. If malformed, it is shown as it is. */
void text_type(Text *text, Slice type, Names names);

/* A list from signature_split, with `separator` between its types. */
void text_types(Text *text, Slice list, const char *separator, Names names);

/* "<K, V extends Number>"; nothing for an empty list. */
void text_type_parameters(Text *text, Slice list, Names names);

/* "(int, String)", and returns the result's type; for a field, nothing, and returns its type. */
Slice text_parameter_types(Text *text, Slice descriptor, Names names);

/* A Class entry by its name, and any other in brief. */
void text_class_or_constant(Text *text, const ClassFile *cls, uint32_t index, Names names);

/* "Owner.name(int, String)" for a method, "Owner.name" for a field. `owner` may have no data. */
void text_member(Text *text, Slice owner, Slice name, Slice descriptor, Names names);
