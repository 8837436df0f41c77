/* The inputs arranged for browsing: containers, their packages or folders, and entries. A level is
 * worked out when it is first asked for. */
#pragma once

#include "input/entry.h"
#include "input/inputs.h"

typedef enum { BRANCH_CONTAINER, BRANCH_FOLDER, BRANCH_ENTRY } BranchKind;

typedef struct Branch {
    BranchKind kind;
    struct Branch *parent; /* of a folder */
    const Entry *entry; /* an entry's, or a nested archive's; a folder's smallest class, or NULL */
    Container *container; /* once a BRANCH_CONTAINER is open */
    const char *path;     /* within its container; not NUL-terminated */
    uint32_t path_length;
    uint32_t name_start; /* in `path`: an entry's file name, a package's name after its root */
    bool is_class;       /* going by its name */
    bool is_repeated;    /* another entry has the same path */
    bool is_named;       /* `real_name` has been looked for */
    /* From this_class, where the path implies another: a class's name, a folder's package. */
    char *real_name;
    char *error;         /* why a nested archive cannot be opened */
    GPtrArray *members;  /* a folder's entries, as the container has them */
    GPtrArray *children; /* use class_tree_children */
    /* For a container: how many leading parts of its packages are cut, so as to fit that room. */
    uint32_t cut_parts;
    int64_t cut_for;
} Branch;

/* A branch whose children are the inputs. */
Branch *class_tree_new(Inputs *inputs);
void class_tree_free(Branch *branch);

/* Of Branch, in the order to show: folders, then entries, each by name. */
const GPtrArray *class_tree_children(Inputs *inputs, Branch *branch);

/* Reads a class to fill in `real_name`, once. */
void class_tree_name(Branch *branch);

/* Whether the entry is the branch's own, or somewhere below it. */
bool class_tree_holds(const Branch *branch, const Entry *entry);
