#include "present/reports/linkage.h"

enum { FEW_TARGETS = 2, FEW_SITES = 5 };

/* Findings with one reason. A reason that names no class, such as a missing library, gathers many
 * targets. */
static GPtrArray *group_findings(const GPtrArray *findings)
{
    GPtrArray *const groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        Text text = text_on(g_string_truncate(key, 0), TEXT_PLAIN);
        text_char(&text, finding->fault.is_warning ? 'w' : 'e');
        linkage_reason(&text, finding);
        if (finding->fault.target.name.data)
            linkage_symbol(&text, &finding->fault.target, NAMES_QUALIFIED);
        if (finding_error(finding) == LINK_DUPLICATE)
            linkage_origin(&text, finding->entry, NAMES_QUALIFIED);
        GPtrArray *group = g_hash_table_lookup(by_key, key->str);
        if (!group) {
            group = g_ptr_array_new();
            g_hash_table_insert(by_key, g_strdup(key->str), group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group, (void *)finding);
    }
    return groups;
}

/* Returns how many different classes are targets. */
static uint32_t add_heading(Text *text, const GPtrArray *group)
{
    const LinkFinding *const first = group->pdata[0];
    const bool is_warning = first->fault.is_warning;
    text_styled(text, is_warning ? STYLE_NOTE : STYLE_PROBLEM,
                is_warning ? "warning: " : "error: ");
    linkage_headline(text, first, NAMES_QUALIFIED);
    g_autoptr(GHashTable) targets = slice_table_new(NULL, NULL);
    for (uint32_t i = 0; i < group->len; i++) {
        const Slice *const name = &((const LinkFinding *)group->pdata[i])->fault.target.owner;
        if (g_hash_table_add(targets, (void *)name) && i > 0 &&
            g_hash_table_size(targets) <= FEW_TARGETS) {
            text_add(text, ", ");
            text_class(text, *name, NAMES_QUALIFIED);
        }
    }
    const uint32_t count = g_hash_table_size(targets);
    if (count > FEW_TARGETS) {
        text_add(text, " and ");
        text_count(text, count - FEW_TARGETS, "more class", "more classes");
    }
    text_newline(text);
    return count;
}

static void add_label(Text *text, const char *label)
{
    enum { VALUE_COLUMN = 10 };
    text_spaces(text, 2);
    text_styled(text, STYLE_DIM, label);
    text_pad(text, VALUE_COLUMN);
}

static void add_explanation(Text *text, const GPtrArray *group, uint32_t targets)
{
    const LinkFinding *const first = group->pdata[0];
    add_label(text, "why");
    linkage_reason(text, first);
    text_newline(text);
    if (first->fault.target_entry && targets == 1 && finding_error(first) != LINK_DUPLICATE) {
        add_label(text, "from");
        linkage_origin(text, first->fault.target_entry, NAMES_QUALIFIED);
        text_newline(text);
    }
    for (uint32_t i = 0; i < group->len; i++) {
        const LinkFinding *const finding = group->pdata[i];
        if (finding->fault.near_kind != NEAR_NONE) {
            add_label(text, "hint");
            linkage_near_miss(text, finding);
            text_newline(text);
            break;
        }
    }
}

static void add_site(Text *text, const LinkFinding *finding, bool name_target)
{
    text_spaces(text, 4);
    linkage_site(text, finding);
    if (name_target && finding->role == ROLE_CODE && !finding->fault.via.data) {
        text_add(text, ", which uses ");
        text_class(text, finding->fault.target.owner, NAMES_QUALIFIED);
    }
    linkage_circumstances(text, finding);
    text_style(text, STYLE_DIM);
    text_add(text, "  [");
    linkage_origin(text, finding->entry, NAMES_SIMPLE);
    text_line(text, "]");
}

static void add_group(Text *text, const GPtrArray *group, bool all)
{
    const uint32_t targets = add_heading(text, group);
    add_explanation(text, group, targets);
    /* One more place takes no more room than saying that there is one. */
    const uint32_t shown = all || group->len <= FEW_SITES + 1 ? group->len : FEW_SITES;
    for (uint32_t i = 0; i < shown; i++)
        add_site(text, group->pdata[i], targets > 1);
    if (shown < group->len) {
        text_style(text, STYLE_DIM);
        text_add(text, "    and ");
        text_count(text, group->len - shown, "more place", "more places");
        text_newline(text);
    }
    text_newline(text);
}

LinkageCounts linkage_report(Text *text, const GPtrArray *findings, bool all)
{
    g_autoptr(GPtrArray) groups = group_findings(findings);
    size_t counts[2] = {0, 0};
    for (int warnings = 0; warnings <= 1; warnings++) {
        for (uint32_t i = 0; i < groups->len; i++) {
            const GPtrArray *const group = groups->pdata[i];
            if (((const LinkFinding *)group->pdata[0])->fault.is_warning == warnings) {
                add_group(text, group, all);
                counts[warnings]++;
            }
        }
    }
    return (LinkageCounts){counts[0], counts[1]};
}
