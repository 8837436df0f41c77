/* A wrong constant_pool_count makes all that follows seem damaged. This finds the count instead. */
#include "classfile/cache.h"
#include "classfile/pool.h"

enum { NEAR_COUNTS = 4 };

static int32_t count_wide_entries(const ClassFile *cls)
{
    int32_t count = 0;
    for (uint32_t index = 1; index < cls->pool_readable; index++)
        count += pool_is(cls, index, TAGS_TWO_SLOTS);
    return count;
}

void problem_blame_pool_count(const ClassFile *cls)
{
    const Node *const node = node_child(cls, class_root(cls), F_POOL_COUNT);
    if (!node || cls->pool_count == 0)
        return;
    g_autofree uint8_t *copy = g_memdup2(cls->data, cls->size);
    const int32_t wide = count_wide_entries(cls);
    for (int32_t try = -NEAR_COUNTS; try <= 2 * NEAR_COUNTS; try++) {
        const int32_t count =
            cls->pool_count + (try > NEAR_COUNTS ? wide + try - NEAR_COUNTS - 1 : try);
        copy[POOL_COUNT_OFFSET] = (uint8_t)((uint32_t)count >> 8);
        copy[POOL_COUNT_OFFSET + 1] = (uint8_t)count;
        g_autoptr(ClassFile) other = class_open(copy, cls->size);
        const Skim skim = skim_class(other);
        if (count < 1 || count > UINT16_MAX || count == cls->pool_count || !skim.whole ||
            skim.trailing > 0 || !class_name(other).data)
            continue;
        problem_report(
            cls, node, "expected a constant_pool_count of %d to fit the file, found %u; %s", count,
            cls->pool_count,
            count - cls->pool_count == count_wide_entries(other)
                ? "each Long and Double takes two slots, in the count and in all later indexes"
                : "the count is one more than the number of slots");
        cls->cache->layout_damage = node;
        return;
    }
}
