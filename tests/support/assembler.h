/* Builds a class byte by byte, for what javac cannot write. It shares no code with the program
 * and checks nothing, so it writes damaged classes as readily as sound ones.
 *
 * The source is a list of words, quoted and commented as in the shell:
 *
 *   cafebabe  00*9           bytes in hex; the same, repeated
 *   u1:7  u2:61  u4:-1       a number, in decimal or 0x hex
 *   { ... }                  a u4 length, then what is inside
 *   pool                     constant_pool_count and the entries, wherever they were added
 *
 * These add a pool entry, once, and write its u2 index. Parts come first: class:A as the first
 * word makes #1 the Utf8 and #2 the Class.
 *
 *   utf8:TEXT                with C escapes: 'utf8:\300\200' is a NUL
 *   class:NAME  string:TEXT  methodtype:DESCRIPTOR  module:NAME  package:NAME
 *   int:N  long:N  float:X  double:X
 *   nat:NAME:DESCRIPTOR
 *   field:OWNER:NAME:DESCRIPTOR  method:...  imethod:...
 *   handle:KIND:ENTRY        such as handle:6:method:A:f:()V
 *   dynamic:BOOTSTRAP:NAME:DESCRIPTOR  indy:...
 *   raw:HEX                  an entry of exactly these bytes, tag included
 *
 * Before an entry, `byte:` writes its index as a u1, for ldc, and `quiet:` writes nothing.
 *
 *   cafebabe 0000 u2:61 pool 0021 class:A class:java/lang/Object 0000 0000
 *   0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0000 { b1 } 0000 0000 }
 *   0000
 */
#pragma once

#include <glib.h>

/* Aborts on a word that it does not know. */
GBytes *assemble(const char *source);

GBytes *assemble_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* What is left out is: version 49, `static void f()`, room for 9 values, no handlers or maps. */
typedef struct {
    const char *code, *handlers, *maps, *method, *sizes, *version;
} Spec;

/* A class A with that one method. */
GBytes *assemble_method(Spec spec);
