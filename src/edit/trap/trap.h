/* --trap: what its parts share. */
#pragma once

#include "edit/draft/assembly.h"
#include "edit/pass.h"
#include "query/target.h"

typedef enum {
    TRAP_READ = 1,
    TRAP_WRITE = 2,
    TRAP_CALL = 4,
    TRAP_NEW = 8,
    TRAP_ANY = 15
} TrapKinds;

typedef struct {
    Target *target;
    TrapKinds kinds;
    const Summary *hooks; /* the class */
    Slice hook_name;
} TrapPlan;

/* The hook for one use. */
typedef struct {
    Reference method;
    bool comes_after; /* it gets the result too; else it takes the place of a call or a creation */
} Hook;

/* hooks.c. Finds the overload that fits an instruction, or refuses with the signature that would.
 */
bool hook_find(const Pass *pass, Opcode opcode, const Reference *used, Hook *hook, GError **error);

/* How an object lies on the stack when its constructor is called. */
typedef enum {
    CREATION_GONE,   /* its new and dup have been taken out */
    CREATION_SINGLE, /* once: nothing uses it afterwards */
    CREATION_DOUBLE, /* twice in a row */
} Creation;

typedef struct {
    CodeItem item;
    Reference used;
    Hook hook;
    Creation creation;
    bool hides_receiver; /* a constructor sets its own field before super() */
} Site;

/* sites.c. Appends what takes the place of the instruction. It uses locals from max_locals on. */
void site_put(const Pass *pass, Assembly *code, const Site *site);

/* references.c. If a call site makes a method reference to the target, gives one that goes through
 * a new method, in which the call is trapped. Else gives `index`. */
uint16_t trap_reference(const Pass *pass, Work *work, uint16_t index);

/* trap.c */
bool trap_means(const Pass *pass, Opcode opcode, const Reference *used);
