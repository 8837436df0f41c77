/* A member's name as people paste it: pkg.Class#member:descriptor, Class::member,
 * Class.member(String, int)@17, a JVM's 'void pkg.Class.member(int)', or a line of a stack trace.
 */
#pragma once

#include "base/slice.h"

#include <glib.h>

typedef struct {
    char *owner;       /* the class as typed; with no `member`, it may still end in .member */
    char *member;      /* this and the next three are NULL if they were not given */
    char *descriptor;  /* it may stop after the parameters */
    char **parameters; /* Java's type names */
    char *result;      /* the same, for a method's result or a field's type */
    uint32_t line;     /* from a stack trace; or 0 */
    int32_t pc;        /* or -1 */
} TypedName;

/* False if the text has none of those forms. It is to be cleared even so. */
bool typed_name_read(TypedName *typed_name, const char *text);
/* The same where the text is sure to mean a member, so that its class may be left out. Then
 * `owner` is empty. So may `member` be. */
bool typed_name_read_member(TypedName *typed_name, const char *text);
void typed_name_clear(TypedName *typed_name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedName, typed_name_clear)

/* Takes what follows the owner's last dot as the member. False if there is no dot. */
bool typed_name_split(TypedName *typed_name);

/* Whether `descriptor` is `wanted`, which may stop after the parameters. */
bool typed_name_is_descriptor(Slice wanted, Slice descriptor);

/* Whether a descriptor has the `parameters` and `result` given. Packages may be left out. */
bool typed_name_fits(const TypedName *typed_name, Slice descriptor);
