/* The inside of a Library. */
#pragma once

#include "decompile/model.h"

struct Library {
    Loader *loader;
    Arena arena;
    Arena scratch;       /* for the types that one unit makes */
    GHashTable *classes; /* its name -> Class */
    GPtrArray *files;    /* OpenClass */
    size_t bytes;        /* of those */
    Classes guessed;     /* the missing classes whose nesting the unit at hand has told */
    Class *object, *string;
    Slice package;   /* of the unit at hand */
    uint32_t scopes; /* the last stamp of a NameScope */

    /* If it is for a class that the loader would not pick: that, and the top of its name. */
    const Entry *adopted;
    Slice nest;
};

enum {
    KNOWN_SUMMARY = 1,
    KNOWN_FILE = 2,
    KNOWN_NESTING = 4,
    KNOWN_GENERICS = 8,
    KNOWN_ANCESTORS = 16,
    KNOWN_MEMBER_CLASSES = 32,
};

/* Makes the class of that name the one in `entry`. It must not have been read yet. */
void library_adopt(Library *library, Slice name, const Entry *entry);

/* Takes the nesting of missing classes from a file's InnerClasses, until library_end_unit. */
void library_guess_nesting(Library *library, const ClassFile *file);
void library_end_unit(Library *library);
/* What class_nested would give as `outer`, for a file that the caller has open; or NULL. */
Class *library_outer_of(Library *library, const ClassFile *file);

/* features.c. The member at that position among the class's fields and then methods. */
Feature *class_feature(Class *cls, uint32_t position);

/* What a reference means. */
Feature *library_resolve(Library *library, const Reference *reference);

/* The one method of an interface that a lambda stands for; NULL if it has none, or several. */
Feature *class_function(Class *cls);
/* The method that a local or anonymous class is declared in, or NULL. */
Feature *class_enclosing_method(Class *cls);

/* signatures.c: where type variables are looked up, from the inside out. Each may be NULL. */
typedef struct {
    const Feature *method;
    Class *cls;
} TypeScope;

/* Takes one type off the front. NULL if it is malformed, or names an unknown variable. */
const Type *type_read(Library *library, Arena *arena, Slice *text, TypeScope scope);

/* For a well-formed descriptor, and for what a Class entry names. They last as long as the unit. */
const Type *type_of_descriptor(Library *library, Slice descriptor);
const Type *type_of_name(Library *library, Slice name);

/* Declares the variables in `*declared`, which `scope` leads to. False if they are malformed. */
bool type_read_parameters(Library *library, Slice text, Types *declared, TypeScope scope);
