/* Compares all that a class or member declares, but for members and code. */
#pragma once

#include "diff/class_diff.h"

/* Appends a Change to `changes` for each difference between two roots, or two members. */
void facts_compare(Fingerprints prints[SIDES], const Node *const owners[SIDES], bool debug,
                   GArray *changes);

/* A stable sort of the Changes from `first` on. */
void changes_sort_from(GArray *changes, uint32_t first, GCompareDataFunc compare, void *data);
