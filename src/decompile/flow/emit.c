/* From scopes to statements. Every way from one vertex to another is a jump, which jumps.c mostly
 * takes away again. */
#include "decompile/flow/scope.h"

static Tree *emit_sequence(Unit *unit, Scope *scope, Vertex *first);

/* Each statement that a jump leaves notes the nearest place that any does go to. */
static void note_exit(Scope *from, const Scope *home, Vertex *target, uint32_t distance)
{
    for (; from != home; from = from->parent) {
        if (!from->has_set_exit && (!from->exit || distance < from->exit_distance)) {
            from->exit = target;
            from->exit_distance = distance;
        }
    }
}

static const Scope *loop_continued(const Scope *from, const Vertex *target)
{
    const Place *const place = place_of(target);
    if (!place->loop || (!place->is_update && place->loop->header != target))
        return NULL;
    while (from && from != place->loop->scope)
        from = from->parent;
    return from;
}

static Tree *jump_to(Unit *unit, Scope *from, Link link)
{
    Place *const place = place_of(link.to);
    const Scope *const loop = loop_continued(from, link.to);
    Scope *const home = place->home;
    Tree *jump = NULL;
    count_steps(unit, from->depth);
    if (loop) {
        jump = tree_jump(unit, TREE_CONTINUE, loop->statement);
        note_exit(from, loop, link.to, UINT32_MAX - loop->depth);
    } else if (home->kind == SCOPE_CASE && home->items.items[0].vertex == link.to) {
        /* It falls through from the case before. */
        while (from->parent != home->parent)
            from = from->parent;
        jump = tree_jump(unit, TREE_BREAK, from->statement);
    } else {
        if (!place->label) {
            place->label = LEAF(unit, TREE_BLOCK);
            place->label_start = home->out->count;
            SCRATCH_ADD(unit, home->awaited, link.to);
        }
        jump = tree_jump(unit, TREE_BREAK, place->label);
        note_exit(from, home, link.to, place->rank);
    }
    jump->origin = link.origin;
    return jump;
}

/* Puts the statements from the first jump to the vertex on into the block that those jumps leave.
 */
static void close_label(Unit *unit, Scope *scope, const Vertex *vertex)
{
    Place *const place = place_of(vertex);
    Tree *const label = g_steal_pointer(&place->label);
    if (!label)
        return;
    for (uint32_t i = place->label_start; i < scope->out->count; i++)
        tree_add(unit, label, scope->out->kids[i]);
    if (label->height > DEEPEST_STATEMENT + DEEPEST_EXPRESSION)
        give_up(unit, "its statements nest past the limit");
    scope->out->count = place->label_start;
    tree_add(unit, scope->out, label);
    uint32_t kept = 0;
    count_steps(unit, scope->awaited.count);
    for (uint32_t i = 0; i < scope->awaited.count; i++) {
        Place *const other = place_of(scope->awaited.items[i]);
        other->label_start = MIN(other->label_start, place->label_start);
        if (other->label)
            scope->awaited.items[kept++] = scope->awaited.items[i];
    }
    scope->awaited.count = kept;
}

static void emit_test(Unit *unit, Scope *scope, const Vertex *vertex, const Vertex *next)
{
    const Link *const links = vertex->next.items;
    Tree *const condition = vertex_test(vertex)->kids[0];
    /* The way that the code takes without jumping comes second. */
    const uint32_t second = links[1].to == next || (links[0].to != next && links[0].origin);
    Tree *const jump = jump_to(unit, scope, links[!second]);
    jump->flags = links[!second].is_written ? IS_WRITTEN : 0;
    tree_add(unit, scope->out,
             tree_if(unit, second ? condition : tree_negate(unit, condition), jump));
    if (links[second].to != next)
        tree_add(unit, scope->out, jump_to(unit, scope, links[second]));
}

static Tree *case_body(Unit *unit, Scope *choice, Link link)
{
    Scope *const home = place_of(link.to)->home;
    if (!home || home->parent != choice || home->items.items[0].vertex != link.to)
        return NODE(unit, TREE_BLOCK, jump_to(unit, choice, link));
    home->statement = LEAF(unit, TREE_BLOCK);
    tree_add(unit, home->statement, emit_sequence(unit, home, NULL));
    return NODE(unit, TREE_BLOCK, home->statement);
}

/* Cases come in the order of their code, which may fall through; patterns in their own. */
static Tree *emit_switch(Unit *unit, Scope *choice, const Vertex *vertex)
{
    const Tree *const keys = tree_last(vertex->code);
    const Vertex *const otherwise = vertex->next.items[vertex->next.count - 1].to;
    Tree *const statement = choice->statement = NODE(unit, TREE_SWITCH, keys->kids[0]);
    ARENA_LIST(Link) targets = {0};
    Trees cases = {0};
    statement->origin = keys->origin;
    statement->flags = keys->flags;
    for (uint32_t i = 0; i < vertex->next.count; i++)
        place_of(vertex->next.items[i].to)->as_case = NULL;
    for (uint32_t i = 0; !choice->has_patterns && i < choice->parts.count; i++) {
        Vertex *const first = choice->parts.items[i]->items.items[0].vertex;
        SCRATCH_ADD(unit, targets, ((Link){first}));
        SCRATCH_ADD(unit, cases, place_of(first)->as_case = LEAF(unit, TREE_CASE));
    }
    for (uint32_t i = 0; i < vertex->next.count; i++) {
        const Link link = vertex->next.items[i];
        Tree *const label = i + 1 < keys->count ? keys->kids[i + 1] : LEAF(unit, TREE_DEFAULT);
        Tree **const group = &place_of(link.to)->as_case;
        if (label->kind == TREE_NUMBER && link.to == otherwise && !choice->has_patterns)
            continue;
        if (!*group || label->kind == TREE_PATTERN ||
            ((*group)->count && (*group)->kids[0]->kind == TREE_PATTERN)) {
            SCRATCH_ADD(unit, targets, link);
            SCRATCH_ADD(unit, cases, *group = LEAF(unit, TREE_CASE));
        }
        tree_add(unit, *group, label);
    }
    /* `case null, default` has to come last. */
    for (uint32_t i = 0; choice->has_patterns && i + 1 < cases.count; i++) {
        if (tree_last(cases.items[i])->kind != TREE_DEFAULT)
            continue;
        SWAP(Tree *, cases.items[i], cases.items[i + 1]);
        SWAP(Link, targets.items[i], targets.items[i + 1]);
    }
    for (uint32_t i = 0; i < cases.count; i++) {
        tree_add(unit, cases.items[i], case_body(unit, choice, targets.items[i]));
        tree_add(unit, statement, cases.items[i]);
    }
    return statement;
}

/* javac refuses a clause for a checked exception that the body does not declare. */
static void add_possible_throws(Unit *unit, Tree *body, const Catcher *catcher)
{
    Library *const library = unit->library;
    for (uint32_t i = 0; i < catcher->types.count; i++) {
        Class *const cls = catcher->types.items[i]->cls;
        Class *const unchecked = library_named(library, "java/lang/RuntimeException");
        if (!class_is_subclass(cls, unchecked) && !class_is_subclass(unchecked, cls) &&
            !class_is_subclass(cls, library_named(library, "java/lang/Error"))) {
            Tree *const null = tree_cast(unit, &cls->raw, tree_default_value(unit, &NULL_TYPE));
            tree_insert(unit, body, 0,
                        tree_if(unit, tree_number(unit, 'Z', 0), NODE(unit, TREE_THROW, null)));
        }
    }
}

/* A catcher that several tries share gets what each has caught by an assignment. */
static Tree *emit_catch(Unit *unit, Scope *clause, Tree *body)
{
    Catcher *const catcher = clause->catcher;
    Variable *caught = catcher->caught;
    Tree *const code = emit_sequence(unit, clause, catcher->landing);
    count_steps(unit, code->count);
    if (catcher->tries > 1 || place_of(catcher->landing)->home != clause ||
        tree_count_uses(code, caught) < caught->reads) {
        catcher->caught->role = ROLE_LOCAL;
        caught = variable_new(unit, ROLE_BOUND, 'A');
        caught->type = catcher->caught->type;
        if (catcher->caught->reads > 0)
            tree_insert(unit, code, 0, tree_assign(unit, catcher->caught, tree_read(unit, caught)));
    }
    if (catcher->tries > 1)
        add_possible_throws(unit, body, catcher);
    Tree *const tree = NODE(unit, TREE_CATCH, tree_read(unit, caught), code);
    tree->caught = memcpy(NEW(unit, Types), &catcher->types, sizeof(Types));
    return tree;
}

static Tree *emit_try(Unit *unit, Scope *scope)
{
    Tree *const resources = LEAF(unit, TREE_BLOCK);
    Tree *const statement = NODE(unit, TREE_TRY, resources, emit_sequence(unit, scope, NULL));
    for (uint32_t i = 0; i < scope->parts.count; i++) {
        Scope *const clause = scope->parts.items[i];
        Catcher *const catcher = clause->catcher;
        if (catcher->kind == CATCHER_RESOURCE) {
            tree_add(unit, resources, tree_read(unit, catcher->resource));
        } else if (catcher->kind == CATCHER_FINALLY) {
            clause->statement = LEAF(unit, TREE_BLOCK);
            tree_add(unit, clause->statement, emit_sequence(unit, clause, catcher->landing));
            tree_add(unit, statement,
                     NODE(unit, TREE_FINALLY, NODE(unit, TREE_BLOCK, clause->statement)));
        } else {
            tree_add(unit, statement, emit_catch(unit, clause, statement->kids[1]));
            scope->exit = scope->exit ? scope->exit : clause->exit;
        }
    }
    return statement;
}

static Tree *emit_loop(Unit *unit, Scope *scope)
{
    const Vertex *const latch = scope->loop->latch;
    Tree *const loop = scope->statement = LEAF(unit, TREE_LOOP);
    tree_add(unit, loop, LEAF(unit, TREE_BLOCK));
    tree_add(unit, loop, tree_number(unit, 'Z', 1));
    tree_add(unit, loop,
             latch && place_of(latch)->is_update ? latch->code : LEAF(unit, TREE_BLOCK));
    tree_add(unit, loop, emit_sequence(unit, scope, NULL));
    return loop;
}

static void emit_code(Unit *unit, Scope *scope, Item item, const Vertex *next)
{
    const Vertex *const vertex = item.vertex;
    const bool has_choice = item.scope || vertex_test(vertex);
    for (uint32_t i = 0; i + has_choice < vertex->code->count; i++)
        tree_add(unit, scope->out, vertex->code->kids[i]);
    if (item.scope) {
        tree_add(unit, scope->out, emit_switch(unit, item.scope, vertex));
    } else if (has_choice) {
        emit_test(unit, scope, vertex, next);
    } else if (vertex->ends) {
        const Scope *clause = scope;
        while (clause->catcher != vertex->ends)
            clause = clause->parent;
        tree_add(unit, scope->out, tree_jump(unit, TREE_BREAK, clause->statement));
    } else if (vertex->next.count > 0 && vertex->next.items[0].to != next) {
        tree_add(unit, scope->out, jump_to(unit, scope, vertex->next.items[0]));
    }
}

/* `first` is where a clause goes, which may lie outside it. */
static Tree *emit_sequence(Unit *unit, Scope *scope, Vertex *first)
{
    scope->out = LEAF(unit, TREE_BLOCK);
    if (first && place_of(first)->home != scope)
        tree_add(unit, scope->out, jump_to(unit, scope, (Link){first}));
    for (uint32_t i = 0; i < scope->items.count; i++) {
        const Item item = scope->items.items[i];
        if (place_of(item.vertex)->home == scope)
            close_label(unit, scope, item.vertex);
        if (!item.scope || item.scope->kind == SCOPE_SWITCH)
            emit_code(unit, scope, item,
                      i + 1 < scope->items.count ? scope->items.items[i + 1].vertex : NULL);
        else
            tree_add(unit, scope->out,
                     (item.scope->kind == SCOPE_LOOP ? emit_loop : emit_try)(unit, item.scope));
        /* Never reached as yet, but jumps to the same place can then end the statement instead. */
        if (item.scope && item.scope->exit)
            tree_add(unit, scope->out, jump_to(unit, scope, (Link){item.scope->exit}));
    }
    return scope->out;
}

Tree *scope_emit(Chart *chart, Scope *method)
{
    return emit_sequence(chart->unit, method, NULL);
}
