#pragma once

#include "classfile/class.h"

/* Runs every kind of search over a class, which may be damaged, and prints the hits. */
void exercise_searches(const ClassFile *cls);
