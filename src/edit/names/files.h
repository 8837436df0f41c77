/* The files other than classes in which a program may name its classes and members. */
#pragma once

#include "input/container.h"

typedef enum {
    FILE_IGNORED,
    FILE_MANIFEST,
    FILE_LIST,       /* of classes, named after one: a service file, or Spring's imports */
    FILE_DESCRIPTOR, /* configuration, where a class's full name means the class */
    FILE_PLUGINS,    /* Log4j's index of its plug-ins, which is binary */
    FILE_STORED,     /* objects or an index, which are binary */
    FILE_OTHER,
} FileKind;

FileKind file_kind(const Entry *entry);

/* NULL for media and the like. One that cannot be read has had its note. */
GBytes *file_read(const Entry *entry, FileKind kind);

/* Takes the next run of a name's letters and dots off the front, or else one byte. */
Slice file_next_word(Slice *text);
