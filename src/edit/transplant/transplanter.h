/* What the parts of a transplant share. */
#pragma once

#include "classfile/names.h"
#include "edit/draft/assembly.h"
#include "edit/transplant.h"

typedef struct {
    const Donor *source;
    const ClassFile *donor;
    Draft *target;
    const Summary *summary; /* the target's */
    uint16_t *imported;     /* the target's index for each of the donor's; 0 until needed */
    GPtrArray *queue;       /* the donor's methods to carry */
    GHashTable *names;      /* the name that each of them gets */
    GPtrArray *locals;      /* the names of the classes to bring, as Slice */
    GHashTable *new_names;  /* of those */
    GArray
        *serial_lambdas; /* uint16_t: the donor's call sites that the copied code makes them by */
    uint32_t depth;
} Transplant;

/* methods.c. What a reference of the donor, or of a class that comes along, becomes. Any method of
 * the donor that it needs is carried. Its descriptor may lie in `room`. */
Reference transplant_reference(Transplant *self, const Reference *old, GString *room);

/* The target's index for an entry of the donor's pool; 0 after a refusal. */
uint16_t transplant_entry(Transplant *self, uint16_t index);

/* Refuses a kind of pool entry that the target is too old for. */
void transplant_check_entry(const Transplant *self, const ClassFile *cls, uint32_t index);

/* classes.c. A NameMap, whose data is the Transplant. */
bool transplant_map(Slice name, GString *out, const void *data);
/* Notes that a class has to come along, if it is a local or anonymous one of the donor. `user` is
 * the class that names it. */
void transplant_need_class(Transplant *self, const ClassFile *user, Slice name);
/* One of `locals`, as the target needs it; NULL after a refusal. */
BroughtClass *transplant_bring(Transplant *self, Slice name);
void brought_class_free(void *data);
/* Makes the target list them. */
void transplant_list_classes(Transplant *self, const GPtrArray *brought);

/* idioms.c. Where the target has no such field, the code asks the JVM itself. */
#define ASSERTIONS_FIELD "$assertionsDisabled"
void transplant_adapt_assertions(const Transplant *self, Assembly *code);
/* The first is for each copied method. The second then lets the target restore those lambdas. */
void transplant_note_serial_lambdas(const Transplant *self, const Node *method);
void transplant_restore_serial_lambdas(Transplant *self);

/* accessors.c. Compilers number the accessors of a class anew each time. Gives a call of one, in a
 * third class, the name of the one that does the same in the target's version of that class. */
void transplant_find_accessor(Transplant *self, Reference *call);
