/* A method's line numbers and local-variable names, ready for look-up by pc. */
#pragma once

#include "classfile/code.h"

typedef struct DebugInfo DebugInfo;

/* Empty if the class was compiled without them. The class must outlive it. */
DebugInfo *debug_info_new(const ClassFile *cls, const Code *code);
void debug_info_free(DebugInfo *debug);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DebugInfo, debug_info_free)

/* The line of the source file that `pc` belongs to, or 0. */
uint16_t debug_info_line(const DebugInfo *debug, uint32_t pc);

/* The number that a stack trace has for it, which differs in inlined code: see line_map.h. */
uint16_t debug_info_traced_line(const DebugInfo *debug, uint32_t pc);

typedef struct {
    uint16_t slot, start_pc;
    uint32_t end_pc;
    Slice name, descriptor;
    Slice signature;   /* its generic type; no data if it has none */
    uint32_t position; /* for debug_info_nth */
} LocalName;

uint32_t debug_info_local_count(const DebugInfo *debug);

/* All the variables, by slot and then by start; NULL past the last. */
const LocalName *debug_info_nth(const DebugInfo *debug, uint32_t position);

/* The variable in `slot` just before the instruction at `pc` runs, or NULL. */
const LocalName *debug_info_local(const DebugInfo *debug, uint32_t slot, uint32_t pc);

/* The variable that an instruction loads, stores or increments, or NULL. */
const LocalName *debug_info_operand(const DebugInfo *debug, const Instruction *instruction);
