/* Reach is a graph of facts, each of which may come true, and leads from one to another. */
#pragma once

#include "base/arena.h"
#include "program/reach.h"

typedef enum {
    /* Each class has these, in this order. */
    FACT_LOADED,
    FACT_LINKED,
    FACT_INITIALIZED,
    FACT_INSTANTIATED,
    FACT_NAMED,     /* code has it as a Class, or by its name, and may do anything with it */
    FACT_ANNOTATED, /* a framework may act on its annotations */
    FACTS_A_CLASS,

    FACT_METHOD = FACTS_A_CLASS, /* it runs */
    FACT_CALL,                   /* a virtual call of a method, through some type */
    FACT_RESOURCE,               /* an Entry is read */
    FACT_WORD,                   /* code that uses reflection has this string */
    FACT_START,
} FactKind;

enum { NO_PC = UINT16_MAX };

typedef struct {
    uint32_t to;
    uint16_t pc;
    uint8_t hop; /* a HopKind */
} Lead;

typedef struct {
    const void *subject; /* a ClassState, a SummaryMember, an Entry or a Slice */
    ARENA_LIST(Lead) leads;
    uint32_t parent; /* on a shortest path; meanwhile, the last call that has led here */
    uint32_t distance;
    uint16_t pc; /* of the parent's lead, as is the next */
    uint8_t hop, kind;
    bool is_reached;
} Fact;

/* A call through a type, and how many of its instances it has been tried on. */
typedef struct {
    uint32_t fact, tried;
} Call;

typedef struct {
    const Summary *summary;
    uint32_t facts;         /* the first of its own */
    uint32_t *methods;      /* by position: its fact, or 0. NULL until one has any */
    GHashTable *call_facts; /* SummaryMember -> fact; or NULL */
    ARENA_LIST(Call) calls; /* those that are reached */
    ARENA_LIST(const Summary *) instances;
    const Summary *const *verifier_loads; /* see reach_verifier_loads */
    bool is_noted, has_news;
} ClassState;

typedef struct Resources Resources;

struct Reach {
    Loader *loader;
    Arena arena;
    GArray *facts;       /* the first is the FACT_START */
    GPtrArray *states;   /* ClassState or NULL, by its summary's number */
    GHashTable *classes; /* the same by Entry */
    GHashTable *words;   /* Slice -> fact */
    GHashTable *read;    /* a resource's Entry -> fact */
    Resources *resources;
    GPtrArray *entries;
    ReachTest test;
    const void *test_data;

    /* What is still to be done. */
    GArray *queue;        /* facts that have been reached and not followed */
    GPtrArray *linked;    /* ClassStates, all of which are to be surveyed */
    GPtrArray *instances; /* ClassStates, to be made known to their supertypes */
    GPtrArray *receivers; /* ClassStates that have new calls or instances */
};

static inline Fact *fact_at(const Reach *reach, uint32_t id)
{
    return &g_array_index(reach->facts, Fact, id);
}

/* What one fact leads to, in terms that any thread can work out. */
typedef struct {
    const void *subject;     /* a Summary for a class's fact; else as in a Fact */
    const Summary *receiver; /* of a FACT_CALL */
    uint8_t kind, hop;
} Aim;

/* graph.c, for the thread that follows: each makes what it gives, if need be. */
ClassState *class_state(Reach *reach, const Summary *summary);
uint32_t fact_for(Reach *reach, Aim aim);

/* Adds a lead from a fact that has been reached, and so reaches the other. */
void lead_to(Reach *reach, uint32_t from, Aim aim);
void mark_reached(Reach *reach, uint32_t id);

/* rules.c: adds the leads that a fact has by the rules of the JVM and of reflection. */
void apply_rules(Reach *reach, uint32_t id);

/* The same for the methods that a FACT_WORD names. */
void apply_words(Reach *reach);

/* survey.c: gives the methods of those ClassStates their leads. False if it was cancelled. */
bool survey_classes(Reach *reach, Crew *crew, ClassState *const *classes, uint32_t count);

/* dispatch.c: tries each call on each instance, as far as those are known. */
bool dispatch_calls(Reach *reach, Crew *crew);

/* paths.c: gives each fact its parent and distance. */
void find_paths(Reach *reach);

/* resources.c: the files on the class path that may name classes. */
Resources *resources_new(Loader *loader);
void resources_free(Resources *resources);

typedef void (*AimVisitor)(Aim aim, void *data);

/* Visits the classes and the resources that a text names. Any thread may ask. */
void resources_each_named(const Resources *resources, Slice text, AimVisitor visit, void *data);

/* The same for the text of a resource. */
void resources_each_in_file(const Resources *resources, const Entry *entry, AimVisitor visit,
                            void *data);

/* Visits the lists of providers that become usable once a class is loaded. For one of the JDK,
 * those are all of its module's services, which the JDK may ask for by itself. */
void resources_each_service(Resources *resources, const Summary *cls, AimVisitor visit, void *data);
