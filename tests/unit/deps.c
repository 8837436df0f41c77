/* A graph of only some of the code, and one that is cancelled. It is threaded. */
#include "input/entry.h"
#include "program/deps/edges.h"
#include "query/deps_name.h"
#include "support/fixtures.h"

static bool is_not_root(const Entry *entry, void *data G_GNUC_UNUSED)
{
    return !slice_is(entry_class_name(entry), "base/Root");
}

/* Each of the fixture's classes has its constructor first. */
static bool is_constructor(const Entry *entry G_GNUC_UNUSED, uint16_t position,
                           void *data G_GNUC_UNUSED)
{
    return position == 0;
}

static bool count_place(const DepsPlace *place G_GNUC_UNUSED, void *count)
{
    ++*(uint32_t *)count;
    return true;
}

static uint32_t uses_between(const DepsGraph *graph, const char *first, const char *second)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DepsSet) from = deps_name_read(graph, first, &error);
    g_autoptr(DepsSet) to = deps_name_read(graph, second, &error);
    g_assert_no_error(error);
    g_autoptr(GArray) edges =
        deps_edges(graph, &(DepsQuery){{DEPS_CLASS, .set = from}, {DEPS_CLASS, .set = to}});
    if (edges->len == 0)
        return 0;
    const DepsEdge *const edge = &g_array_index(edges, DepsEdge, 0);
    uint32_t places = 0;
    deps_each_place(graph, NULL, edge, count_place, &places);
    g_assert_cmpuint(places, ==, edge->uses);
    return places;
}

static void test_scope(void)
{
    g_autofree char *directory = fixture_directory("needs");
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_assert_true(inputs_add(inputs, directory, NULL));
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_assert_null(deps_graph_new(loader, &(DepsOptions){.progress = &(Progress){.cancel = true}}));

    g_autoptr(DepsGraph) whole = deps_graph_new(loader, &(DepsOptions){0});
    g_assert_cmpuint(uses_between(whole, "app.Main", "lib.Store"), ==, 4);
    g_assert_cmpuint(uses_between(whole, "base.Root", "sun.misc.Unsafe"), ==, 1);

    g_autoptr(DepsGraph) part =
        deps_graph_new(loader, &(DepsOptions){{is_not_root, is_constructor}});
    g_assert_cmpuint(uses_between(part, "app.Main", "lib.Store"), ==, 0);
    g_assert_cmpuint(uses_between(part, "base.Root", "sun.misc.Unsafe"), ==, 0);
    /* It extends it, and calls its constructor. */
    g_assert_cmpuint(uses_between(part, "lib.Store", "base.Root"), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deps/scope", test_scope);
    return g_test_run();
}
