/* An annotation as reflection gives it: with the defaults of the elements that it leaves out. */
#pragma once

#include "classfile/node.h"
#include "present/java/type.h"
#include "program/loader.h"

/* An annotation class's defaults, ready to print. Any thread may use them. */
typedef GArray Defaults;

/* Empty if `annotation` is NULL or cannot be read. */
Defaults *defaults_new(const Summary *annotation);

/* "@Retry(times = 3, delay = 100L by default)  RUNTIME", for an annotation node. */
void annotation_values_text(Text *text, const Defaults *defaults, const ClassFile *cls,
                            const Node *annotation, Names names);

/* The keys `values`, `defaults` and `retention`. */
void annotation_values_json(Text *text, const Defaults *defaults, const ClassFile *cls,
                            const Node *annotation);

/* A number entry as a JSON number; as a string if it is not finite. */
void json_pool_number(Text *text, const char *key, const ClassFile *cls, uint16_t index);
