/* The methods of the platform that find something by a name in a string. */
#pragma once

#include "classfile/flags.h"
#include "classfile/pool.h"

enum { SEEKS_FIELD = 1, SEEKS_METHOD = 2, SEEKS_CLASS = 4, SEEKS_RESOURCE = 8 };

/* Which class is searched. */
typedef enum {
    WITHIN_NONE,
    WITHIN_FIRST_CLASS,  /* the first operand that is a Class, which may be the receiver */
    WITHIN_FIRST_OBJECT, /* the class of the first argument */
    WITHIN_CALLEE,
    WITHIN_CALLER,
} Within;

/* The name is its first String argument. */
typedef struct {
    const char *owner; /* a class, a package with its last slash, or empty for any */
    const char *name;
    uint8_t seeks;
    Within within;
    uint16_t flags;   /* that a member needs to be found */
    bool is_declared; /* inherited members are not found */
    bool is_format;   /* the name is also part of a stored format, and cannot be changed */
} Finder;

/* NULL if the method is none. */
const Finder *finder_of(const Reference *method);

/* The same for a method that returns a name, which code then compares with a string. */
const Finder *finder_of_getter(const Reference *method);
