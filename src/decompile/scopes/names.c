#include "decompile/scopes/scopes.h"

#include "classfile/names.h"
#include "classfile/signature.h"
#include "decompile/imports.h"

typedef struct {
    Variable *variable, *hidden;
} Visible;

typedef struct {
    Unit *unit;
    GHashTable *by_name; /* Slice -> the Variable in scope */
    GHashTable *counts;  /* Slice -> the last number that made that name unique */
    ARENA_LIST(Visible) visible;
    uint32_t class_depth;
    const Declaration *here;
    const Definition *member;
    const Tree *loop, *breakable; /* the innermost */
    uint16_t labels;
} Naming;

static void name_tree(Naming *naming, Tree *tree);

static Slice lowered(Unit *unit, Slice word, const char *ending)
{
    /* URLConnection gives urlConnection. */
    char *const name = arena_alloc_zeroed(&unit->arena, word.length + strlen(ending) + 1);
    memcpy(name, word.data, word.length);
    for (uint32_t i = 0; g_ascii_isupper(name[i]) && (i == 0 || !g_ascii_islower(name[i + 1])); i++)
        name[i] = g_ascii_tolower(name[i]);
    memcpy(name + word.length, ending, strlen(ending) + 1);
    return slice_of(name);
}

static Slice name_for_type(Unit *unit, const Type *type)
{
    static const char *const PRIMITIVES[] = {"Zflag", "Bb", "Cc", "Ss", "Ii", "Jl", "Ff", "Dd"};
    const Type *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->inner;
    for (size_t i = 0; element->kind == TYPE_PRIMITIVE && i < G_N_ELEMENTS(PRIMITIVES); i++) {
        if (element->letter == (uint8_t)*PRIMITIVES[i])
            return element == type
                       ? slice_of(PRIMITIVES[i] + 1)
                       : lowered(unit, slice_of(signature_primitive(element->letter)), "s");
    }
    element = type_written(unit->library, element);
    if (element->kind == TYPE_CLASS && type == element &&
        class_is_subclass(element->cls, library_named(unit->library, "java/lang/Throwable")))
        return slice_of("e");
    const Slice word =
        element->kind == TYPE_VARIABLE ? element->name : name_last_word(element->cls->name);
    return word.length == 0 || !g_ascii_isupper(*word.data)
               ? slice_of("value")
               : lowered(unit, word, type->kind == TYPE_ARRAY ? "s" : "");
}

/* getSize() and size() give size. */
static Slice name_for_value(Unit *unit, const Tree *value)
{
    while (value && (value->kind == TREE_CAST || tree_is_unboxing(value)))
        value = value->kids[0];
    if (tree_is(value, TREE_LENGTH))
        return slice_of("length");
    if (!value || (value->kind != TREE_CALL && value->kind != TREE_FIELD))
        return (Slice){NULL, 0};
    const Slice name = value->feature->name;
    if (slice_has_prefix(name, "get") && name.length > 3 && g_ascii_isupper(name.data[3]))
        return lowered(unit, slice_after(name, 3), "");
    const bool is_noun = value->kind == TREE_FIELD
                             ? value->count > 0
                             : slice_is(name, "size") || slice_is(name, "length");
    return is_noun && !slice_contains(name, slice_of("$")) ? name : (Slice){NULL, 0};
}

static Slice preferred_name(Unit *unit, const Variable *variable)
{
    if (variable->name.length > 0 && !slice_is(variable->name, "this"))
        return variable->name;
    Slice name = name_for_value(unit, variable->role == ROLE_PARAMETER ? NULL : variable->value);
    name = name.data ? name : name_for_type(unit, variable->type);
    return !name_is_keyword(name)    ? name
           : slice_is(name, "class") ? slice_of("type")
                                     : slice_of("value");
}

/* A class may reuse the name of a variable around it that it does not use. */
static bool is_taken(const Naming *naming, Slice name)
{
    const Variable *const other = g_hash_table_lookup(naming->by_name, &name);
    return other && (other->number == naming->class_depth || other->is_captured);
}

static void introduce(Naming *naming, Variable *variable)
{
    Unit *const unit = naming->unit;
    const Slice stem = preferred_name(unit, variable);
    Slice name = stem;
    for (const char *next = "jkmn";
         slice_is(stem, "i") && !variable->is_listed && *next && is_taken(naming, name); next++)
        name = slice_of_chars(next, 1);
    if (is_taken(naming, name)) {
        enum { FEW = 20, DIGITS = 12 };
        const uint32_t last = GPOINTER_TO_UINT(g_hash_table_lookup(naming->counts, &stem));
        char *const text = arena_alloc(&unit->arena, stem.length + DIGITS);
        memcpy(text, stem.data, stem.length);
        uint32_t number = last < FEW ? 1 : last;
        do
            name = slice_of_chars(
                text, stem.length + (size_t)g_snprintf(text + stem.length, DIGITS, "%u", ++number));
        while (is_taken(naming, name));
        g_hash_table_replace(naming->counts, memcpy(NEW(unit, Slice), &stem, sizeof stem),
                             GUINT_TO_POINTER(number));
    }
    variable->name = name;
    variable->number = naming->class_depth;
    ADD(unit, naming->visible, ((Visible){variable, g_hash_table_lookup(naming->by_name, &name)}));
    g_hash_table_replace(naming->by_name, &variable->name, variable);
}

static void forget_last(Naming *naming)
{
    const Visible last = naming->visible.items[--naming->visible.count];
    if (last.hidden)
        g_hash_table_replace(naming->by_name, &last.hidden->name, last.hidden);
    else
        g_hash_table_remove(naming->by_name, &last.variable->name);
}

static void forget_since(Naming *naming, uint32_t count)
{
    while (naming->visible.count > count)
        forget_last(naming);
}

static const SummaryMember *member_named(const Class *site, const Feature *feature)
{
    const Classes ancestors = class_ancestors((Class *)site);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        const Summary *const type = class_summary(ancestors.items[i]);
        for (const SummaryMember *member =
                 type ? summary_member(type, feature->is_method, feature->name, (Slice){NULL, 0})
                      : NULL;
             member; member = summary_next_overload(member)) {
            const bool is_kept_back = (member->flags & ACC_PRIVATE) ||
                                      (feature->is_method && (member->flags & ACC_STATIC) &&
                                       summary_is_interface(type)) ||
                                      (!(member->flags & (ACC_PUBLIC | ACC_PROTECTED)) &&
                                       !summary_same_package(type, site->summary));
            if (i == 0 || !is_kept_back)
                return member;
        }
    }
    return NULL;
}

/* The class around the code in which the member's bare name is found, if that finds the member. */
static const Class *class_by_bare_name(const Naming *naming, const Feature *feature)
{
    if (!feature->is_method && g_hash_table_contains(naming->by_name, &feature->name))
        return NULL;
    for (const Declaration *at = naming->here; at; at = at->outer) {
        const SummaryMember *const found = member_named(at->cls, feature);
        const bool has_it = class_is_subclass(at->cls, feature->owner);
        if (found)
            return has_it &&
                           (member_owner(found) == feature->owner->summary ||
                            (feature->is_method && !(feature->flags & (ACC_STATIC | ACC_PRIVATE))))
                       ? at->cls
                       : NULL;
        if (at->cls->lacks_ancestors)
            return has_it ? at->cls : NULL;
    }
    return NULL;
}

/* Whether a variable has the name that the class's starts with (JLS 6.4.2). */
static bool is_obscured(const Naming *naming, Class *cls)
{
    while (class_written_outer(cls))
        cls = class_written_outer(cls);
    const Feature field = {.name = class_written_name(cls)};
    bool is_taken = g_hash_table_contains(naming->by_name, &field.name);
    for (const Declaration *at = naming->here; at && !is_taken; at = at->outer)
        is_taken = member_named(at->cls, &field) != NULL;
    return is_taken;
}

static void qualify(const Naming *naming, Tree *tree, bool is_written)
{
    const Feature *const feature = tree->feature, *const around = naming->member->feature;
    const bool may_be_bare =
        !feature->is_method || (!tree->type_arguments && !slice_is(feature->name, "yield"));
    if (tree->flags & IS_STATIC) {
        const bool is_ahead = !feature->is_method && !around->is_method &&
                              (around->flags & ACC_STATIC) && feature->owner == around->owner &&
                              feature->node >= around->node && !is_written;
        const bool is_near =
            feature->owner->declaration || class_is_subclass(naming->here->cls, feature->owner);
        if (!is_ahead && is_near && may_be_bare && class_by_bare_name(naming, feature))
            return;
        tree->flags |= IS_QUALIFIED;
        if (tree->named->cls && !(tree->flags & IS_IMPLICIT) &&
            is_obscured(naming, tree->named->cls)) {
            tree_insert(
                naming->unit, tree, 0,
                tree_cast(naming->unit, tree->named, tree_default_value(naming->unit, &NULL_TYPE)));
            tree->flags &= ~(uint32_t)IS_STATIC;
        }
    } else if (tree->kids[0]->kind == TREE_THIS && !(tree->flags & IS_SPECIAL)) {
        const Class *const cls = tree->kids[0]->cls;
        if (may_be_bare && (feature->is_method || cls != naming->here->cls) &&
            class_by_bare_name(naming, feature) == cls)
            tree->kids[0]->flags |= IS_IMPLICIT;
    }
}

static void name_member(Naming *naming, Definition *member)
{
    const uint32_t count = naming->visible.count;
    naming->member = member;
    naming->labels = 0;
    naming->loop = naming->breakable = NULL;
    const bool is_initializer =
        definition_is_constructor(member) && member->owner->nested == NESTED_ANONYMOUS;
    for (uint32_t i = member->added_first;
         !is_initializer && i + member->added_last < member->parameters.count; i++)
        introduce(naming, member->parameters.items[i]);
    if (member->body)
        name_tree(naming, NODE(naming->unit, TREE_RETURN, member->body));
    forget_since(naming, count);
}

static void name_class(Naming *naming, const Declaration *declaration)
{
    const Naming outside = *naming;
    naming->here = declaration;
    naming->class_depth++;
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        if (!declaration->members.items[i]->is_hidden)
            name_member(naming, declaration->members.items[i]);
    }
    for (uint32_t i = 0; i < declaration->classes.count; i++) {
        if (declaration->classes.items[i]->nested == NESTED_MEMBER)
            name_class(naming, declaration->classes.items[i]);
    }
    /* The list may have moved, but has the same variables as before. */
    *naming = outside;
}

static void name_jump(Naming *naming, Tree *jump)
{
    if (jump->target == (jump->kind == TREE_BREAK ? naming->breakable : naming->loop))
        return;
    if (!jump->target->label)
        jump->target->label = ++naming->labels;
    jump->label = jump->target->label;
}

static bool ends_scope(const Tree *tree, const Tree *parent)
{
    if (tree->kind == TREE_BLOCK)
        return parent->kind == TREE_LOOP ? tree == parent->kids[3]
                                         : parent->kind != TREE_TRY || tree != parent->kids[0];
    return tree->kind == TREE_CLOSURE || (tree->kind > TREE_IF && tree->kind <= TREE_CASE) ||
           tree->kind == TREE_CATCH;
}

static void name_kid(Naming *naming, Tree *tree, uint32_t position, uint32_t count_before)
{
    Tree *const kid = tree->kids[position];
    const uint32_t count = naming->visible.count;

    if (kid->kind == TREE_VARIABLE && tree_writes_kid(tree, position) &&
        tree->kind != TREE_ASSIGN && tree->kind != TREE_STEP)
        kid->flags |= IS_DECLARING;
    if (tree->kind == TREE_TRY && position == 0) {
        for (uint32_t i = 0; i < kid->count; i++)
            kid->kids[i]->kids[0]->flags |= IS_DECLARING;
    }
    if ((kid->kind == TREE_FIELD || kid->kind == TREE_CALL) && tree->kind != TREE_CASE)
        qualify(naming, kid, tree_writes_kid(tree, position));
    name_tree(naming, kid);
    if (ends_scope(kid, tree))
        forget_since(naming, count);
    if (tree->kind == TREE_TRY && position == 1)
        forget_since(naming, count_before);
    while (tree->kind == TREE_IF && position == 1 && naming->visible.count > count_before &&
           naming->visible.items[naming->visible.count - 1].variable->is_bound_if_true)
        forget_last(naming);
}

static void name_tree(Naming *naming, Tree *tree)
{
    const Tree *const loop = naming->loop, *const breakable = naming->breakable;
    const uint32_t count = naming->visible.count;
    const TreeKind kind = tree->kind;
    if (kind == TREE_VARIABLE && (tree->flags & IS_DECLARING))
        introduce(naming, tree->variable);
    if (kind == TREE_BREAK || kind == TREE_CONTINUE)
        name_jump(naming, tree);
    for (uint32_t i = 0; kind == TREE_CLOSURE && i < tree->closure->variables.count; i++)
        introduce(naming, tree->closure->variables.items[i]);
    if (kind == TREE_LOOP || kind == TREE_EACH)
        naming->loop = tree;
    if (kind == TREE_LOOP || kind == TREE_EACH || kind == TREE_SWITCH)
        naming->breakable = tree;
    for (uint32_t i = 0; i < tree->count; i++)
        name_kid(naming, tree, i, count);
    naming->loop = loop;
    naming->breakable = breakable;
    if (tree_declared(tree))
        name_class(naming, tree_declared(tree));
}

void choose_names(Unit *unit)
{
    g_autoptr(GHashTable) by_name = slice_table_new(NULL, NULL);
    g_autoptr(GHashTable) counts = slice_table_new(NULL, NULL);
    name_class(&(Naming){unit, by_name, counts}, unit->classes.items[0]);
}
