#include "link/report/baseline_key.h"

#include "classfile/flags.h"
#include "code/idioms/lambda.h"

typedef enum { KEEP_ALL = 0, DOTTED = 1, UNNUMBERED = 2 } Spelling;

/* Compilers number anonymous and local classes, and accessors, after a dollar sign. */
static void add_name(GString *key, Slice name, unsigned spelling)
{
    bool in_number = false;
    for (uint32_t i = 0; i < name.length; i++) {
        const uint8_t next = name.data[i];
        if (in_number && g_ascii_isdigit(next))
            continue;
        in_number = (spelling & UNNUMBERED) && next == '$';
        if (next <= ' ' || next > '~' || next == '#' || next == '%')
            g_string_append_printf(key, "%%%02X", next);
        else
            g_string_append_c(key, (spelling & DOTTED) && next == '/' ? '.' : (char)next);
    }
    if (name.length == 0)
        g_string_append_c(key, '-');
}

/* What is told only once a class lands in whichever method comes first. */
static bool belongs_to_method(const LinkFinding *finding)
{
    return finding->site.name.data && !finding->fault.via.data &&
           (finding->role != ROLE_VERIFY || finding_error(finding) == LINK_VERIFY);
}

static void add_site(GString *key, const LinkFinding *finding)
{
    if (!finding->site.owner.data) {
        add_name(key, slice_of(finding->entry->name), KEEP_ALL);
        return;
    }
    add_name(key, finding->site.owner, DOTTED | UNNUMBERED);
    if (!belongs_to_method(finding))
        return;
    g_autoptr(GString) stem = g_string_new(NULL);
    const Member method = {.name = finding->site.name, .flags = ACC_SYNTHETIC};
    g_string_append_c(key, '#');
    add_name(key, lambda_stem(&method, stem) ? slice_of_string(stem) : method.name, UNNUMBERED);
}

void baseline_key(GString *key, const LinkFinding *finding)
{
    const Symbol *const target = &finding->fault.target;
    g_string_assign(key, finding->fault.is_warning ? "warning " : "error ");
    g_string_append(key, link_error_name(finding_error(finding)));
    g_string_append_c(key, ' ');
    add_site(key, finding);
    g_string_append_c(key, ' ');
    add_name(key, target->owner, DOTTED | UNNUMBERED);
    if (!target->name.data)
        return;
    g_string_append_c(key, '#');
    add_name(key, target->name, KEEP_ALL);
    g_string_append_c(key, ':');
    add_name(key, target->descriptor, UNNUMBERED);
}
