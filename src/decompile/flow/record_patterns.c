/* For a record pattern, javac calls each accessor under a handler that throws a MatchException,
 * copies the value from local to local, and tests it if a pattern within asks for that. */
#include "decompile/flow/chart.h"

enum { DEEPEST_PATTERN = 16 };

static bool throws_match_exception(const Catcher *catcher)
{
    Match match = {0};
    return catcher->covered > 0 && catcher->types.count == 1 &&
           type_is_class(catcher->types.items[0], "java/lang/Throwable") &&
           vertex_is_plain(catcher->landing) &&
           (tree_match(catcher->landing->next.items[0].to->code,
                       "(block (= E _) (throw (MatchException.<init> (.toString E) E)))", &match));
}

static bool is_accessor_call(const Tree *statement)
{
    const Tree *const call = tree_assigned(statement) ? statement->kids[1] : NULL;
    return tree_is(call, TREE_CALL) && call->count == 1 && !call->flags &&
           tree_variable(call->kids[0]);
}

/* Within synchronized, javac lists that handler after the one that unlocks. */
static Cover *without_wrapping(Chart *chart, Cover *cover, uint32_t wrapping)
{
    if (!cover->catcher)
        return cover;
    return cover->catcher->stamp == wrapping
               ? cover->outer
               : cover_within(chart, without_wrapping(chart, cover->outer, wrapping),
                              cover->catcher);
}

/* False if there is none. */
static bool mark_components(Chart *chart)
{
    Unit *const unit = chart->unit;
    const uint32_t wrapping = new_stamp(unit);
    bool has_any = false;
    for (uint32_t i = 0; i < chart->catchers.count; i++)
        chart->catchers.items[i]->stamp =
            throws_match_exception(chart->catchers.items[i]) ? wrapping : 0;
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        Cover *const bare = vertex->code->count == 1 && is_accessor_call(vertex->code->kids[0])
                                ? without_wrapping(chart, vertex->cover, wrapping)
                                : vertex->cover;
        if (bare == vertex->cover)
            continue;
        vertex->code->kids[0]->kids[1]->flags = IS_COMPONENT;
        vertex->cover = bare;
        has_any = true;
    }
    /* A test that a primitive value always passes. */
    for (uint32_t i = 0; has_any && i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        if (vertex_test(vertex) && tree_fits(vertex_test(vertex), "(if (!= 1 0))")) {
            vertex->code->count--;
            vertex->next.count = 1;
        }
    }
    return has_any;
}

typedef struct {
    Variable *from;
    Tree *to;
} Renaming;

/* One try at a pattern. It changes nothing until the whole has been read. */
typedef struct {
    Unit *unit;
    Vertex *vertex;
    uint32_t position;
    const Cover *cover;
    ARENA_LIST(Link) failures;
    ARENA_LIST(Renaming) renamings;
    Trees passed; /* the statements that it stands for */
} Reading;

static Tree *statement_at(Reading *reading)
{
    while (reading->position == reading->vertex->code->count && vertex_is_plain(reading->vertex) &&
           reading->vertex->next.items[0].to->entries == 1 &&
           reading->vertex->next.items[0].to->cover == reading->cover) {
        count_steps(reading->unit, 1);
        reading->vertex = reading->vertex->next.items[0].to;
        reading->position = 0;
    }
    return reading->position < reading->vertex->code->count
               ? reading->vertex->code->kids[reading->position]
               : NULL;
}

static void pass(Reading *reading)
{
    SCRATCH_ADD(reading->unit, reading->passed, reading->vertex->code->kids[reading->position]);
    reading->position++;
}

static bool is_among(Variables copies, const Tree *tree)
{
    for (uint32_t i = 0; i < copies.count; i++) {
        if (copies.items[i] == tree_variable(tree))
            return true;
    }
    return false;
}

/* The variable that the next statement gives its only value, or NULL. */
static Variable *defined_next(Reading *reading)
{
    Variable *const variable = tree_assigned(statement_at(reading));
    return variable && variable->writes == 1 ? variable : NULL;
}

/* Up to the one that the source has named. */
static void pass_copies(Reading *reading, Variables *copies)
{
    while (!copies->items[copies->count - 1]->is_listed && defined_next(reading) &&
           is_among(*copies, statement_at(reading)->kids[1])) {
        count_steps(reading->unit, copies->count);
        SCRATCH_ADD(reading->unit, *copies, defined_next(reading));
        pass(reading);
    }
}

/* `w = (T) v` */
static Variable *pass_cast(Reading *reading, Variables copies, const Type *type)
{
    Variable *const variable = defined_next(reading);
    const Tree *const cast = variable ? statement_at(reading)->kids[1] : NULL;
    if (!cast || cast->kind != TREE_CAST || !type_is_reference(cast->named) ||
        !is_among(copies, cast->kids[0]) || (type && !type_equal(cast->named, type)))
        return NULL;
    pass(reading);
    return variable;
}

/* The INSTANCEOF of a test, with the side on which it holds; or NULL. */
static Tree *tested_instance(const Vertex *vertex, uint32_t *side)
{
    Tree *const test = vertex_test(vertex) ? vertex_test(vertex)->kids[0] : NULL;
    if (!test ||
        (!tree_fits(test, "(!= (instanceof _) 0)") && !tree_fits(test, "(== (instanceof _) 0)")))
        return NULL;
    *side = test->op == OPERATOR_EQUAL;
    return test->kids[0];
}

/* `if (v instanceof T) w = (T) v`, for a local of the compiler's. */
static Variable *pass_test(Reading *reading, Variables copies, const Type **type)
{
    uint32_t side = 0;
    Tree *const statement = statement_at(reading);
    const Tree *const test =
        tree_is(statement, TREE_IF) ? tested_instance(reading->vertex, &side) : NULL;
    const Link *const links = reading->vertex->next.items;
    if (!test || copies.items[copies.count - 1]->is_listed || !is_among(copies, test->kids[0]) ||
        links[side].to->entries != 1 || links[side].to->cover != reading->cover)
        return NULL;
    Reading inside = *reading;
    SCRATCH_ADD(inside.unit, inside.passed, statement);
    SCRATCH_ADD(inside.unit, inside.failures, links[!side]);
    inside.vertex = links[side].to;
    inside.position = 0;
    Variable *const narrowed = pass_cast(&inside, copies, test->named);
    *type = narrowed ? test->named : *type;
    *reading = narrowed ? inside : *reading;
    return narrowed;
}

static uint32_t count_reads(Variables copies)
{
    uint32_t reads = 0;
    for (uint32_t i = 0; i < copies.count; i++)
        reads += copies.items[i]->reads;
    return reads - (copies.count - 1);
}

static Tree *read_record(Reading *reading, Variables copies, const Type *type, uint32_t depth);

static Variables only(Unit *unit, Variable *variable)
{
    Variables list = {0};
    SCRATCH_ADD(unit, list, variable);
    return list;
}

/* Where a component's type is a variable, its value is cast before it gets its name. */
static Tree *read_binding(Reading *reading, Variables copies, const Type *type, bool is_tested)
{
    Unit *const unit = reading->unit;
    Variable *const cast =
        is_tested || count_reads(copies) != 1 || copies.items[copies.count - 1]->is_listed
            ? NULL
            : pass_cast(reading, copies, NULL);
    const Type *const cast_type =
        cast ? reading->passed.items[reading->passed.count - 1]->kids[1]->named : NULL;
    if (cast) {
        copies = only(unit, cast);
        pass_copies(reading, &copies);
    }
    const Variable *const last = copies.items[copies.count - 1];
    Variable *const bound = variable_new(unit, ROLE_BOUND, last->letter);
    bound->name = last->name;
    bound->is_listed = last->is_listed;
    bound->type = type;
    Tree *const use =
        cast ? tree_cast(unit, cast_type, tree_read(unit, bound)) : tree_read(unit, bound);
    for (uint32_t i = 0; i < copies.count; i++)
        SCRATCH_ADD(unit, reading->renamings, ((Renaming){copies.items[i], use}));
    Tree *const pattern = NODE(unit, TREE_PATTERN, tree_read(unit, bound));
    pattern->named = is_tested ? type : NULL;
    return pattern;
}

static Tree *read_component(Reading *reading, Variables *record, const Feature *field,
                            uint32_t depth)
{
    Unit *const unit = reading->unit;
    pass_copies(reading, record);
    const Tree *const call = defined_next(reading) ? statement_at(reading)->kids[1] : NULL;
    if (!call || !(call->flags & IS_COMPONENT) || !is_among(*record, call->kids[0]) ||
        !slice_equal(call->feature->name, field->name))
        return NULL;
    Variables copies = only(unit, defined_next(reading));
    const Type *type = call->type;
    pass(reading);
    pass_copies(reading, &copies);
    Variable *const narrowed = count_reads(copies) == 2 ? pass_test(reading, copies, &type) : NULL;
    if (!narrowed)
        return read_binding(reading, copies, type, false);
    copies = only(unit, narrowed);
    Reading inside = *reading;
    Tree *const nested =
        depth < DEEPEST_PATTERN ? read_record(&inside, copies, type, depth + 1) : NULL;
    if (nested) {
        *reading = inside;
        return NODE(unit, TREE_PATTERN, nested);
    }
    pass_copies(reading, &copies);
    return read_binding(reading, copies, type, true);
}

/* `copies` hold the record, and are read for nothing else. */
static Tree *read_record(Reading *reading, Variables copies, const Type *type, uint32_t depth)
{
    const Summary *const summary = type->kind == TYPE_CLASS ? class_summary(type->cls) : NULL;
    if (!summary || !slice_is(summary->super_name, "java/lang/Record") ||
        copies.items[0]->is_listed)
        return NULL;
    Tree *const record = LEAF(reading->unit, TREE_RECORD);
    record->named = type;
    for (uint32_t i = 0; i < summary->field_count; i++) {
        if (summary->members[i].flags & ACC_STATIC)
            continue;
        Tree *const pattern = read_component(reading, &copies, class_feature(type->cls, i), depth);
        if (!pattern)
            return NULL;
        tree_add(reading->unit, record, pattern);
    }
    return count_reads(copies) == record->count && (record->count > 0 || reading->unit->has_names)
               ? record
               : NULL;
}

/* The code starts with the cast of `value` to that type. */
static Tree *read_pattern(Reading *reading, const Tree *value, const Type *type)
{
    Variable *const record = reading->vertex->entries == 1 &&
                                     reading->vertex->cover == reading->cover &&
                                     tree_variable(value)
                                 ? pass_cast(reading, only(reading->unit, value->variable), type)
                                 : NULL;
    return record ? read_record(reading, only(reading->unit, record), type, 0) : NULL;
}

/* Gives where the code goes on. */
static Vertex *take_pattern(Chart *chart, Reading *reading, Tree *record)
{
    for (uint32_t i = 0; i < reading->passed.count; i++)
        tree_inherit_all(chart->unit, record, reading->passed.items[i]);
    for (uint32_t i = 0; i < reading->renamings.count; i++)
        reading->renamings.items[i].from->replacement = reading->renamings.items[i].to;
    return reading->position > 0 ? vertex_split(chart, reading->vertex, reading->position)
                                 : reading->vertex;
}

static bool find_in_test(Chart *chart, Vertex *vertex)
{
    uint32_t side = 0;
    Tree *const test = tested_instance(vertex, &side);
    if (!test)
        return false;
    Reading reading = {chart->unit, vertex->next.items[side].to, 0, vertex->cover};
    Tree *const value = tree_assigned(test->kids[0]) ? test->kids[0]->kids[0] : test->kids[0];
    Tree *const record = read_pattern(&reading, value, test->named);
    for (uint32_t i = 0; record && i < reading.failures.count; i++) {
        if (reading.failures.items[i].to != vertex->next.items[!side].to)
            return false;
    }
    if (!record)
        return false;
    tree_add(chart->unit, test, record);
    vertex->next.items[side] = (Link){take_pattern(chart, &reading, record)};
    return true;
}

/* The case gets a test for the pattern. Where that fails, the switch goes on from the next label.
 */
static bool find_in_case(Chart *chart, Vertex *vertex, uint32_t position)
{
    Unit *const unit = chart->unit;
    const Tree *const choice = tree_last(vertex->code), *const match = choice->kids[0];
    const int64_t key = choice->kids[position]->number;
    const Tree *const label = key >= 0 && key + 2 < match->count ? match->kids[key + 2] : NULL;
    Vertex *const first = vertex->next.items[position - 1].to;
    Reading reading = {unit, first, 0, vertex->cover};
    Tree *const record = tree_is(label, TREE_CLASS) && tree_variable(match->kids[1])
                             ? read_pattern(&reading, match->kids[0], label->named)
                             : NULL;
    if (!record)
        return false;
    Tree *const restart =
        tree_assign(unit, match->kids[1]->variable, tree_number(unit, 'I', key + 1));
    Vertex *failure = NULL;
    count_steps(unit, chart->vertices.count);
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const other = chart->vertices.items[i];
        if (other->code->count == 1 && vertex_is_plain(other) &&
            other->next.items[0].to == vertex && vertex->code->count == 1 &&
            tree_equal(other->code->kids[0], restart))
            failure = other;
    }
    for (uint32_t i = 0; i < reading.failures.count; i++) {
        if (reading.failures.items[i].to != failure)
            return false;
    }
    if (!failure) {
        failure = vertex_new(chart, vertex->cover, first->pc);
        tree_add(unit, failure->code, restart);
        vertex_link(chart, failure, vertex);
    }
    Tree *const test = NODE(unit, TREE_INSTANCEOF, tree_copy(unit, match->kids[0]), record);
    test->type = type_primitive('Z');
    test->named = label->named;
    Vertex *const testing = vertex_new(chart, vertex->cover, first->pc);
    tree_add(unit, testing->code, NODE(unit, TREE_IF, test));
    vertex_link(chart, testing, take_pattern(chart, &reading, record));
    vertex_link(chart, testing, failure);
    vertex->next.items[position - 1] = (Link){testing};
    return true;
}

static bool chooses_by_match(const Vertex *vertex)
{
    const Tree *const last = tree_last(vertex->code);
    return tree_is(last, TREE_SWITCH) && last->kids[0]->kind == TREE_MATCH;
}

static bool find_pattern(Chart *chart, Vertex *vertex)
{
    bool is_found = find_in_test(chart, vertex);
    for (uint32_t i = 1;
         chooses_by_match(vertex) && !is_found && i < tree_last(vertex->code)->count; i++)
        is_found = find_in_case(chart, vertex, i);
    return is_found;
}

void chart_find_record_patterns(Chart *chart)
{
    if (!mark_components(chart))
        return;
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        if (chooses_by_match(vertex) && vertex->code->count > 1)
            vertex_split(chart, vertex, vertex->code->count - 1);
    }
    chart_refresh(chart);
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        while (find_pattern(chart, vertex)) {
            chart_refresh(chart);
            for (uint32_t k = 0; k < chart->vertices.count; k++)
                replace_variables(chart->unit, &chart->vertices.items[k]->code);
            chart_refresh(chart);
            i = vertex->number;
        }
    }
}
