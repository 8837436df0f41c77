/* An entry's bytes, opened as a class. */
#pragma once

#include "classfile/class.h"
#include "input/container.h"

typedef struct {
    GBytes *bytes;
    ClassFile *cls;
    bool has_problem; /* a wrong CRC or size */
} OpenClass;

/* False if the entry cannot be read, or is no class. */
bool open_class(const Entry *entry, OpenClass *open);
void open_class_clear(OpenClass *open);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenClass, open_class_clear)
