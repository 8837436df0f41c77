/* Which declaration a reference means (JVMS 5.4.3), what overrides what (5.4.5), and which method a
 * call runs (5.4.6). Access is not checked here. Thread-safe. */
#pragma once

#include "classfile/pool.h"
#include "program/loader.h"

typedef enum {
    RESOLVE_FOUND,
    RESOLVE_NO_CLASS,     /* the class that the reference names is `missing` */
    RESOLVE_NO_SUPERTYPE, /* not found, but it may be in `missing`, a supertype */
    RESOLVE_NO_MEMBER,    /* every supertype was searched */
} ResolveStatus;

typedef struct {
    ResolveStatus status;
    const Summary *start;        /* the class that it names; Object for an array */
    const SummaryMember *member; /* if found; ancestry_path gives the way from `start` to it */
    /* Also set when it was found, if this missing class would have been searched first. */
    Slice missing;
    /* A Methodref names an interface, or an InterfaceMethodref a class. A JVM stops there with
     * IncompatibleClassChangeError; the search goes on as the class's real kind asks. */
    bool wrong_kind;
    bool is_polymorphic; /* it takes any descriptor (JVMS 2.9.3) */
} Resolution;

/* `reference` is one of TAGS_MEMBER. `from` is the class that holds it, which stands for its own
 * name even if another copy shadows it; it may be NULL. */
Resolution resolve_reference(Loader *loader, const Summary *from, const Reference *reference);

/* The same, starting at a known class. */
Resolution resolve_field(Loader *loader, const Summary *start, Slice name, Slice descriptor);
Resolution resolve_method(Loader *loader, const Summary *start, Slice name, Slice descriptor);

/* Whether `method` can override `other`. That their classes are related is not checked, as a class
 * can inherit the one to implement the other. A method can override itself. */
bool resolve_can_override(Loader *loader, const SummaryMember *method, const SummaryMember *other);

/* The methods of the supertypes of its class that a method overrides, as SummaryMember. */
GPtrArray *resolve_overridden(Loader *loader, const SummaryMember *method);

typedef enum {
    SELECT_FOUND,
    SELECT_ABSTRACT, /* AbstractMethodError; `method` is the abstract one, or NULL */
    SELECT_CONFLICT, /* IncompatibleClassChangeError: `method` and `rival` are both defaults */
    SELECT_UNKNOWN,  /* it depends on `missing`, a supertype */
} SelectStatus;

typedef struct {
    SelectStatus status;
    const SummaryMember *method, *rival;
    Slice missing;
} Selection;

/* What invokevirtual or invokeinterface of a resolved method runs on an instance of `receiver`. */
Selection resolve_select(Loader *loader, const Summary *receiver, const SummaryMember *resolved);
