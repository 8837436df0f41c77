/* kotlinc numbers the lines of inlined code past the end of the file, and tells in a
 * SourceDebugExtension (JSR 45) where they came from. */
#pragma once

#include "classfile/class.h"

/* The line of the class's own source file that a LineNumberTable's number stands for. For code from
 * another file, that is the line of the call that was inlined, or 0 if the class does not say. */
uint16_t line_map_apply(const ClassFile *cls, uint16_t number);
