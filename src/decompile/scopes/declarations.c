/* A variable is declared in the innermost block that has all its uses, before the first. One walk
 * finds those blocks, and a second one declares. */
#include "decompile/scopes/scopes.h"

typedef struct {
    Tree *from;
    Variable *copy;
} Copy;

/* A node on the way down that can hold declarations, or that captures variables. */
typedef struct {
    Tree *tree;
    uint32_t time;     /* when the walk came to it */
    uint32_t position; /* of the statement that it is at */
    bool is_boundary;  /* a lambda or a class */
    ARENA_LIST(Copy) copies;
} Level;

typedef struct {
    Unit *unit;
    ARENA_LIST(Level) levels;
    uint32_t time, stamp;
    bool declares; /* the second walk */
    bool has_failed;
} Walk;

static void walk_tree(Walk *walk, Tree *tree);

static bool needs_declaring(const Variable *variable)
{
    return variable->role == ROLE_LOCAL || variable->role == ROLE_TEMPORARY;
}

/* A variable's `number` is when it was first met, and its `place` the level that it belongs to. */
static void note_use(Walk *walk, Variable *variable, bool is_written)
{
    if (variable->stamp != walk->stamp) {
        variable->stamp = walk->stamp;
        variable->number = walk->time;
        variable->writes = variable->role == ROLE_PARAMETER;
        variable->is_declared = !needs_declaring(variable);
        variable->is_final = true;
    }
    variable->writes += is_written;
    uint32_t depth = walk->levels.count;
    while (depth > 1 && (walk->levels.items[depth - 1].time > variable->number ||
                         walk->levels.items[depth - 1].is_boundary))
        depth--;
    variable->place = walk->levels.items[depth - 1].tree;
}

static void insert_before(Walk *walk, Level *level, Tree *statement)
{
    tree_insert(walk->unit, level->tree, level->position++, statement);
}

static Tree *declaring(Tree *read)
{
    read->flags |= IS_DECLARING;
    return read;
}

/* The block around a level that a statement can be added to; with `outermost`, that of its method.
 */
static Level *block_around(Walk *walk, uint32_t depth, bool outermost)
{
    Level *found = NULL;
    for (; depth > 0 && !walk->levels.items[depth - 1].is_boundary && (!found || outermost);
         depth--) {
        if (walk->levels.items[depth - 1].tree->kind == TREE_BLOCK)
            found = &walk->levels.items[depth - 1];
    }
    return found;
}

static void declare(Walk *walk, Tree *use)
{
    Unit *const unit = walk->unit;
    Variable *const variable = use->variable;
    uint32_t depth = walk->levels.count;
    while (walk->levels.items[depth - 1].tree != variable->place)
        depth--;
    const Level *const level = &walk->levels.items[depth - 1];
    const Tree *const list = level->tree->kind == TREE_LOOP ? level->tree->kids[0] : level->tree;
    const Tree *const statement = list->kind == TREE_BLOCK && level->position < list->count
                                      ? list->kids[level->position]
                                      : NULL;
    variable->is_declared = true;
    variable->is_final = variable->writes == 1;
    if (statement && tree_assigned(statement) == variable && statement->kids[0] == use &&
        tree_count_uses(statement->kids[1], variable) == 0) {
        declaring(use);
        return;
    }
    Level *block = block_around(walk, depth, false);
    if (!block) {
        walk->has_failed = true;
        return;
    }
    const Assignment assignment = assignment_of(unit, variable, block->tree);
    variable->is_final = assignment.is_always_set && assignment.is_set_once;
    variable->type = type_written(unit->library, variable->type);
    if (assignment.is_always_set) {
        insert_before(walk, block, declaring(tree_read(unit, variable)));
        return;
    }
    /* Its value may come from an earlier turn of a loop. */
    Tree *const start = tree_assign(unit, variable, tree_default_value(unit, variable->type));
    declaring(start->kids[0]);
    insert_before(walk, block_around(walk, depth, true), start);
}

/* Whether the statement may set the variable before a lambda or a class within it captures it. */
static bool sets_early(const Tree *statement, const Variable *variable)
{
    if (statement->kind == TREE_IF || statement->kind == TREE_SWITCH ||
        statement->kind == TREE_EACH)
        statement = statement->kids[0];
    return tree_sets(tree_assigned(statement) ? statement->kids[1] : statement, variable);
}

/* Only an effectively final variable can be captured, so any other is copied first. */
static void copy_if_captured(Walk *walk, Tree *use)
{
    Unit *const unit = walk->unit;
    Variable *const variable = use->variable;
    uint32_t depth = walk->levels.count, boundary = 0;
    if (needs_declaring(variable) ? variable->is_final : variable->writes <= 1)
        return;
    for (; depth > 0 && walk->levels.items[depth - 1].time > variable->number; depth--)
        boundary = walk->levels.items[depth - 1].is_boundary ? depth : boundary;
    if (boundary == 0)
        return;
    Level *const level = &walk->levels.items[boundary - 1];
    for (uint32_t i = 0; i < level->copies.count; i++) {
        if (level->copies.items[i].from->variable == variable) {
            use->variable = level->copies.items[i].copy;
            return;
        }
    }
    Level *const block = block_around(walk, boundary - 1, false);
    if (!block || sets_early(block->tree->kids[block->position], variable)) {
        walk->has_failed = true;
        return;
    }
    Variable *const copy = use->variable = NEW(unit, Variable);
    *copy = (Variable){variable->name, variable->type, .role = ROLE_BOUND,
                       .letter = variable->letter, .is_captured = true};
    Tree *const start = tree_assign(unit, copy, tree_read(unit, variable));
    declaring(start->kids[0]);
    insert_before(walk, block, start);
    SCRATCH_ADD(unit, level->copies, ((Copy){start->kids[1], copy}));
}

static void enter(Walk *walk, Tree *tree, bool is_boundary)
{
    SCRATCH_ADD(walk->unit, walk->levels,
                ((Level){tree, ++walk->time, .is_boundary = is_boundary}));
}

static void note_parameters(Walk *walk, Variables parameters)
{
    for (uint32_t i = 0; !walk->declares && i < parameters.count; i++)
        note_use(walk, parameters.items[i], false);
}

static void walk_member(Definition *member, void *data)
{
    note_parameters(data, member->parameters);
    walk_tree(data, member->body);
}

static void walk_use(Walk *walk, Tree *use, bool is_written)
{
    if (!walk->declares) {
        note_use(walk, use->variable, is_written);
        return;
    }
    if (!use->variable->is_declared && use->variable->stamp == walk->stamp)
        declare(walk, use);
    copy_if_captured(walk, use);
}

/* The lists in the heads of a loop and of a try are no places for declarations of their own. */
static void walk_kids(Walk *walk, Tree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        Tree *const kid = tree->kids[i];
        if (kid->kind == TREE_VARIABLE)
            walk_use(walk, kid, tree_writes_kid(tree, i));
        else if (kid->kind == TREE_BLOCK &&
                 (tree->kind == TREE_LOOP ? i < 3 : tree->kind == TREE_TRY && i == 0))
            walk_kids(walk, kid);
        else
            walk_tree(walk, kid);
    }
}

static void walk_tree(Walk *walk, Tree *tree)
{
    Declaration *const declared = tree_declared(tree);
    const bool is_lambda = tree->kind == TREE_CLOSURE && tree->closure->is_lambda;
    const uint32_t depth = walk->levels.count;
    if (tree->kind == TREE_BLOCK || tree->kind == TREE_LOOP || is_lambda)
        enter(walk, tree, is_lambda);
    if (is_lambda)
        note_parameters(walk, tree->closure->variables);
    if (tree->kind == TREE_VARIABLE)
        walk_use(walk, tree, false);
    else if (tree->kind != TREE_BLOCK)
        walk_kids(walk, tree);
    for (; tree->kind == TREE_BLOCK && walk->levels.items[depth].position < tree->count;
         walk->levels.items[depth].position++)
        walk_tree(walk, tree->kids[walk->levels.items[depth].position]);
    if (declared) {
        enter(walk, tree, true);
        each_body(declared, walk_member, walk);
    }
    walk->levels.count = depth;
}

static void declare_in_member(Definition *member, void *unit)
{
    Walk walk = {unit, .stamp = new_stamp(unit)};
    Tree outside = {TREE_CLOSURE};
    arena_reset(&walk.unit->scratch);
    for (uint32_t round = 0; round < 2; round++) {
        walk.declares = round == 1;
        walk.time = walk.levels.count = 0;
        enter(&walk, &outside, true);
        walk_member(member, &walk);
    }
    if (walk.has_failed && member->feature->is_method) {
        member->body = NULL;
        member->problem = "a variable that it captures changes in the same statement";
    }
}

void declare_variables(Unit *unit, Declaration *declaration)
{
    each_body(declaration, declare_in_member, unit);
}
