#include "link/reached.h"
#include "present/reports/linkage.h"
#include "present/reports/linkage_digest.h"
#include "present/reports/path.h"
#include "present/text/escape.h"

enum { FEW_TARGETS = 2, FEW_SITES = 5 };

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

/* The classes of a library that is there in part are missing for reasons in different words. */
static void add_reason(Text *text, const LinkageGroup *whole)
{
    const LinkFinding *const first = linkage_group_first(whole);
    bool is_one = true;
    for (uint32_t i = 1; first->library_length > 0 && i < whole->findings->len; i++) {
        const Fault *const fault = &((const LinkFinding *)whole->findings->pdata[i])->fault;
        is_one &= fault->cause == CAUSE_NO_LIBRARY
                      ? slice_equal(fault->note, first->fault.note)
                      : slice_equal(fault->target.owner, first->fault.target.owner);
    }
    if (is_one) {
        linkage_reason(text, first);
        return;
    }
    text_add(text, "the library that has these classes of ");
    text_escaped(text, linkage_group_package(whole), ESCAPE_DOTTED);
    text_add(text, " is not in the inputs or on the class path");
}

static bool is_optional(const GPtrArray *group)
{
    for (uint32_t i = 0; i < group->len; i++) {
        if (!((const LinkFinding *)group->pdata[i])->is_optional)
            return false;
    }
    return true;
}

static void add_explanation(Text *text, const LinkageGroup *whole, uint32_t targets)
{
    const GPtrArray *const group = whole->findings;
    const LinkFinding *const first = group->pdata[0];
    add_label(text, "why");
    add_reason(text, whole);
    text_newline(text);
    if (is_optional(group)) {
        add_label(text, "note");
        text_line(text,
                  "each jar that uses it declares it optional, in its manifest's Import-Package");
    }
    if (first->rival && !first->fault.target_entry) {
        add_label(text, "note");
        text_add(text, "its package is in ");
        linkage_origin(text, first->rival, NAMES_QUALIFIED);
        text_line(text, ", which may be of another version");
    }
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

static void add_group(Text *text, const LinkageGroup *whole, bool all, const Reach *reach)
{
    const GPtrArray *const group = whole->findings;
    const uint32_t targets = add_heading(text, group);
    add_explanation(text, whole, targets);
    /* One more place takes no more room than saying that there is one. */
    const uint32_t shown = all || group->len <= FEW_SITES + 1 ? group->len : FEW_SITES;
    for (uint32_t i = 0; i < shown; i++) {
        add_site(text, group->pdata[i], targets > 1);
        g_autoptr(GArray) path =
            reach && (all || i == 0) ? finding_path(reach, group->pdata[i]) : NULL;
        if (path)
            path_text(text, path, 6);
    }
    if (shown < group->len) {
        text_style(text, STYLE_DIM);
        text_add(text, "    and ");
        text_count(text, group->len - shown, "more place", "more places");
        text_newline(text);
    }
    text_newline(text);
}

void linkage_groups(Text *text, const LinkageDigest *digest, bool all, const Reach *reach)
{
    for (uint32_t i = 0; i < digest->groups->len; i++)
        add_group(text, digest->groups->pdata[i], all, reach);
}

void linkage_report(Text *text, const GPtrArray *findings, bool all)
{
    g_autoptr(LinkageDigest) digest = linkage_digest_new(findings, NULL);
    linkage_groups(text, digest, all, NULL);
}
