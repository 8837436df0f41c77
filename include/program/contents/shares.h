/* What takes the room, one level at a time: in the inputs, in a folder of an archive, in a class.
 * Each function gives an array of Share, whose texts point into what it was asked about. */
#pragma once

#include "classfile/node.h"
#include "program/contents/contents.h"

typedef enum {
    SHARE_ARCHIVE,
    SHARE_PACKAGE,
    SHARE_FOLDER,
    SHARE_CLASS,
    SHARE_NATIVE,
    SHARE_RESOURCE,
    SHARE_METHOD,
    SHARE_SECTION, /* of a class, other than its methods */
} ShareKind;

typedef struct {
    ShareKind kind;
    Slice name;
    uint64_t packed; /* within a class: its bytes there */
    Weight weight;   /* all zero within a class, and for an archive before the survey */

    const Archive *archive; /* that it is, or else that it is in; NULL within a class */
    Slice path;             /* of a package or folder, with a slash at its end */
    const Entry *entry;     /* of a file; of a package, one of its classes */

    const Node *node; /* within a class */
    Slice descriptor;
    uint32_t code_length;
} Share;

Share share_of_archive(const Contents *contents, const Archive *archive);

GArray *shares_of_inputs(const Contents *contents);

/* `path` is empty, or that of a Share. Folders that hold only one folder are passed through. */
GArray *shares_of_folder(const Archive *archive, Slice path);

/* The path of a dotted package; no data if no class is in or under it. */
Slice shares_find_package(const Archive *archive, const char *package);

GArray *shares_of_class(const ClassFile *cls);

/* Within a class, ORDER_INFLATED goes by the length of the code. */
typedef enum { ORDER_PACKED, ORDER_INFLATED, ORDER_NAME, ORDER_COUNT } ShareOrder;

void shares_sort(GArray *shares, ShareOrder order);

/* The size that an order goes by; for ORDER_NAME, the packed one. */
uint64_t share_size(const Share *share, ShareOrder order);
