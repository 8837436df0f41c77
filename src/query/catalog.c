#include "query/catalog.h"

#include "input/entry.h"

enum { HANDICAP = 256, ITEMS_A_PART = 4096 };

static void add_item(Catalog *catalog, Slice name, CatalogItem item)
{
    const GArray *const items = catalog->items;
    item.name = fuzzy_name(
        name, items->len > 0 ? &g_array_index(items, CatalogItem, items->len - 1).name : NULL);
    g_array_append_val(catalog->items, item);
}

typedef struct {
    Catalog *catalog;
    Loader *loader;
} Listing;

static void add_class(Slice name, const Entry *entry, void *data)
{
    const Listing *const listing = data;
    Inputs *const inputs = loader_inputs(listing->loader);
    const bool is_input = loader_is_input(listing->loader, entry);
    if ((!is_input && loader_is_in_jdk(listing->loader, entry)) || !inputs_selects(inputs, name))
        return;
    listing->catalog->input_count += is_input;
    const bool gives_way = !is_input || (container_is_multi_release(entry->container) &&
                                         !entry_is_loaded(entry, inputs_release(inputs)));
    add_item(listing->catalog, name, (CatalogItem){entry, .gives_way = gives_way});
}

static void add_resources(Catalog *catalog, const Container *container)
{
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        if (entry_guess_kind(entry) == ENTRY_RESOURCE)
            add_item(catalog, slice_of(entry->name),
                     (CatalogItem){entry, .is_resource = true, .gives_way = true});
    }
}

Catalog *catalog_new(Loader *loader)
{
    Catalog *const catalog = g_new(Catalog, 1);
    *catalog = (Catalog){g_array_new(FALSE, FALSE, sizeof(CatalogItem))};
    loader_each_name(loader, add_class, &(Listing){catalog, loader});
    Inputs *const inputs = loader_inputs(loader);
    const GArray *const places = inputs_class_path(inputs)->items;
    for (uint32_t i = 0; i < places->len && !inputs_has_filter(inputs); i++) {
        const ClassPathItem *const place = &g_array_index(places, ClassPathItem, i);
        if (place->is_input && place->container->count > 0)
            add_resources(catalog, place->container);
    }
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_array_unref(catalog->items);
    g_free(catalog);
}

/* One thread's share of a ranking. Its query's floor rises with what it has found. */
typedef struct {
    FuzzyQuery query;
    GArray *matches;
} Ranker;

typedef struct {
    const CatalogItem *items;
    uint32_t count, most;
    Ranker *rankers; /* by thread */
} Ranking;

static int compare_matches(const void *a, const void *b)
{
    const CatalogMatch *const first = a, *const second = b;
    if (first->score != second->score)
        return first->score < second->score ? 1 : -1;
    return (first->item > second->item) - (first->item < second->item);
}

static void keep_best(GArray *matches, uint32_t most)
{
    g_array_sort(matches, compare_matches);
    g_array_set_size(matches, MIN(matches->len, most));
}

static void rank_part(const Turn *turn, void *user)
{
    const Ranking *const ranking = user;
    FuzzyQuery *const query = &ranking->rankers[turn->thread].query;
    GArray *const matches = ranking->rankers[turn->thread].matches;
    FuzzyPackage package = {0};
    const size_t end = MIN((turn->first + 1) * ITEMS_A_PART, ranking->count);
    for (size_t i = turn->first * ITEMS_A_PART; i < end; i++) {
        const CatalogItem *const item = &ranking->items[i];
        uint32_t score = query->length > 0 ? fuzzy_score_next(query, &item->name, &package) : 1;
        if (score > 0 && item->gives_way)
            score = MAX(score, HANDICAP + 1) - HANDICAP;
        if (score <= query->floor)
            continue;
        g_array_append_vals(matches, &(CatalogMatch){item, score}, 1);
        if (matches->len == 2 * ranking->most) {
            keep_best(matches, ranking->most);
            query->floor = g_array_index(matches, CatalogMatch, ranking->most - 1).score;
        }
    }
}

GArray *catalog_rank(const Catalog *catalog, Crew *crew, const FuzzyQuery *query, uint32_t first,
                     uint32_t end, uint32_t most)
{
    GArray *const best = g_array_new(FALSE, FALSE, sizeof(CatalogMatch));
    if (first == end)
        return best;
    g_autofree Ranker *rankers = g_new(Ranker, crew_size(crew));
    for (unsigned i = 0; i < crew_size(crew); i++)
        rankers[i] = (Ranker){*query, g_array_new(FALSE, FALSE, sizeof(CatalogMatch))};
    Ranking ranking = {&g_array_index(catalog->items, CatalogItem, first), end - first, most,
                       rankers};
    crew_map(crew, &(OrderedMap){(ranking.count + ITEMS_A_PART - 1) / ITEMS_A_PART,
                                 .work = rank_part, .user = &ranking, .turn_items = 1});
    for (unsigned i = 0; i < crew_size(crew); i++) {
        g_array_append_vals(best, rankers[i].matches->data, rankers[i].matches->len);
        g_array_unref(rankers[i].matches);
    }
    keep_best(best, most);
    return best;
}
