/* One thing that a JVM would refuse to link. present/reports/linkage.h puts it into words. */
#pragma once

#include "base/slice.h"
#include "input/container.h"

typedef enum {
    LINK_NO_CLASS_DEF,
    LINK_NO_SUCH_METHOD,
    LINK_NO_SUCH_FIELD,
    LINK_ILLEGAL_ACCESS,
    LINK_INCOMPATIBLE,
    LINK_INSTANTIATION,
    LINK_ABSTRACT_METHOD,
    LINK_CIRCULARITY,
    LINK_CLASS_VERSION,
    LINK_CLASS_FORMAT,
    LINK_VERIFY,
    LINK_BOOTSTRAP,
    LINK_SECURITY, /* this and the next two are no LinkageErrors */
    LINK_SERVICE,
    LINK_LAUNCH,    /* the launcher's own refusal to start */
    LINK_INTERNAL,  /* no LinkageError, but what the lambda factory wraps one in */
    LINK_DUPLICATE, /* this and the rest are no errors of a JVM's */
    LINK_LIMIT,
    LINK_DEPRECATED,
    LINK_FOR_REMOVAL,
    LINK_ERROR_COUNT
} LinkError;

/* "NoSuchMethodError". */
const char *link_error_name(LinkError error);

/* Whether a handler for the class of this internal name catches the error. */
bool link_error_is_a(LinkError error, Slice name);

typedef enum {
    CAUSE_NONE,
#define CAUSE(id, ...) CAUSE_##id,
#include "link/causes.def"
#undef CAUSE
    CAUSE_COUNT
} Cause;

typedef struct {
    LinkError error;
    const char *section; /* of the JVMS */
    const char *reason;  /* see causes.def */
} CauseInfo;

extern const CauseInfo CAUSES[CAUSE_COUNT];

/* A class, or if `name` has data one of its members. */
typedef struct {
    Slice owner, name, descriptor;
} Symbol;

/* What came close to a target that is not there. */
typedef enum {
    NEAR_NONE,
    NEAR_SHADOWED,   /* a copy of the class that is not loaded has the member */
    NEAR_DESCRIPTOR, /* the same name with another descriptor */
    NEAR_MOVED,      /* a class of the same name in another package */
    NEAR_UNORDERED,  /* as NEAR_SHADOWED, but a wildcard may put that copy first */
    NEAR_ADVICE,     /* nothing did, but there is a usual fix */
} NearKind;

/* What is wrong, wherever it is used from. All zero if nothing is. */
typedef struct {
    Cause cause;
    bool is_warning;
    Symbol target;
    const Entry *target_entry; /* where the target's class came from; NULL if it is missing */
    Symbol other;              /* see the cause's reason */
    Slice note;
    uint16_t major, minor, release; /* for LINK_CLASS_VERSION */
    Slice via;                      /* another class that fails to load because of it; or no data */
    NearKind near_kind;
    Symbol near;
    const Entry *near_entry;
    Slice advice;   /* for NEAR_ADVICE */
    uint16_t index; /* the pool entry that fails, in the class that uses it; or 0 */
} Fault;

/* How the class at fault uses the target. */
typedef enum {
    ROLE_CLASS, /* the class as a whole */
    ROLE_EXTENDS,
    ROLE_IMPLEMENTS,
    ROLE_METHOD, /* a method's declaration */
    ROLE_CATCH,
    ROLE_CODE,
    ROLE_VERIFY, /* an instruction whose operands the verifier must compare */
} Role;

/* Who is at odds with whom, in the order in which to look into them. */
typedef enum {
    FINDING_CONFLICT, /* two archives that are both there */
    FINDING_BROKEN,   /* one with itself, or with the format */
    FINDING_JDK,
    FINDING_MISSING, /* a library or class is not there at all */
    FINDING_KIND_COUNT
} FindingKind;

/* A fault and the place where it strikes. */
typedef struct {
    Fault fault;
    Role role;
    Symbol site; /* the class, and the method if it is in one */
    const Entry *entry;
    Slice source_file; /* no data if unknown */
    uint32_t offset;   /* in the class file, of the instruction or declaration */
    uint32_t pc;       /* from ROLE_CODE on; for ROLE_CATCH, that of the handler */
    uint16_t line;     /* 0 if unknown */
    Slice caught;      /* the type of the handler that makes it a warning */
    Slice launched;    /* the main class whose launch reflects on the method; or no data */
    /* An earlier finding, or one in the class `via`, says it already: mark it, but list it not. */
    bool is_repeat;

    /* The rest is set only in a CheckReport. */
    bool is_optional; /* the archive's manifest says so of the missing package */
    FindingKind kind;
    uint32_t library_length; /* see finding_library */
    const Entry *rival;      /* for FINDING_CONFLICT, one of the other archive's */
} LinkFinding;

/* The start of the target's name that names its missing library; empty if there is none. */
static inline Slice finding_library(const LinkFinding *finding)
{
    return (Slice){finding->fault.target.owner.data, finding->library_length};
}

/* A copy that owns its texts, in one block for g_free. Its entries live as long as the inputs. */
LinkFinding *finding_copy(const LinkFinding *finding);

/* The size of that block. */
size_t finding_size(const LinkFinding *finding);

static inline LinkError finding_error(const LinkFinding *finding)
{
    return CAUSES[finding->fault.cause].error;
}
