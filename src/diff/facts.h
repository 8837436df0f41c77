/* Compares all that a class or member declares, but for members and code. */
#pragma once

#include "diff/class_diff.h"

/* Appends a Change to `changes` for each difference between two roots, or two members. */
void facts_compare(Fingerprints prints[SIDES], const Node *const owners[SIDES], bool debug,
                   GArray *changes);
