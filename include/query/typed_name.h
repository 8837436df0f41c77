/* The one reader of a class's or member's name as people type or paste it: pkg.Class#member:(I)V,
 * Class::member, Class.member(String, int)@17, javap's a/B.member:(I)V, a JVM's
 * 'void pkg.Class.member(int)' or a/B.member(I)V @17, or a line of a stack trace. */
#pragma once

#include "base/slice.h"

/* The texts are modified UTF-8. All but the first are NULL if they were not given. */
typedef struct {
    char *text;        /* all of it, as a member's name may hold almost anything */
    char *owner;       /* the class as typed; with no `member`, it may still end in .member */
    char *member;      /* may be a glob, or empty */
    char *descriptor;  /* a glob too; it may stop after the parameters */
    char **parameters; /* Java's type names */
    char *result;      /* the same, for a method's result or a field's type */
    uint32_t line;     /* from a stack trace; or 0 */
    int32_t pc;        /* or -1 */
} TypedName;

/* False if the text has none of those forms. It is to be cleared even so. Words with only dots
 * between them may be a class, and so are left in `owner`. */
bool typed_name_read(TypedName *typed, const char *text);
void typed_name_clear(TypedName *typed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedName, typed_name_clear)

/* If there is no member yet, takes the last of those words for it. */
void typed_name_split(TypedName *typed);

/* Both, where the text is sure to mean a member. */
bool typed_name_read_member(TypedName *typed, const char *text);

/* Whether a descriptor has the types that were given. Their packages may be left out. */
bool typed_name_fits(const TypedName *typed, Slice descriptor);

/* Whether a member of this name and descriptor is meant, whatever its class. */
bool typed_name_matches(const TypedName *typed, Slice name, Slice descriptor);

/* Whether the owner, if there is one, can mean the class of this internal name. */
bool typed_name_allows_class(const TypedName *typed, Slice name);
