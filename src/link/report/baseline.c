#include "link/baseline.h"

#include "base/error.h"
#include "base/text_file.h"
#include "link/report/baseline_key.h"

#include <stdlib.h>
#include <sys/stat.h>

#define FORMAT_NAME "classview-baseline"
#define FORMAT_VERSION "1"
#define VERSION_LINE FORMAT_NAME " " FORMAT_VERSION

enum { KEY_FIELDS = 4, NEW_FILE_MODE = 0666, MODE_BITS = 0777 };

struct Baseline {
    char *path;
    GPtrArray *lines;
    GHashTable *by_key;
    char *head;       /* the comments above the version line; NULL until that is read */
    GString *pending; /* those since the last line; in the end, those that close the file */
    GString *scratch;
};

static void line_free(void *data)
{
    BaselineLine *const line = data;
    g_free(line->key);
    g_free(line->above);
    g_free(line->beside);
    g_free(line);
}

static Baseline *baseline_new(const char *path)
{
    Baseline *const baseline = g_new(Baseline, 1);
    *baseline = (Baseline){g_strdup(path),
                           g_ptr_array_new_with_free_func(line_free),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           NULL,
                           g_string_new(NULL),
                           g_string_new(NULL)};
    return baseline;
}

void baseline_free(Baseline *baseline)
{
    g_free(baseline->path);
    g_hash_table_unref(baseline->by_key);
    g_ptr_array_unref(baseline->lines);
    g_free(baseline->head);
    g_string_free(baseline->pending, TRUE);
    g_string_free(baseline->scratch, TRUE);
    g_free(baseline);
}

static char *take_comments(Baseline *baseline)
{
    char *const comments = g_strdup(baseline->pending->str);
    g_string_truncate(baseline->pending, 0);
    return comments;
}

/* Joins the words of a line with single spaces, up to its comment, which it returns. */
static const char *read_fields(const char *line, GString *fields, uint32_t *count)
{
    g_string_truncate(fields, 0);
    for (line += strspn(line, " \t"); *line && *line != '#'; line += strspn(line, " \t")) {
        const size_t length = strcspn(line, " \t");
        g_string_append(fields, (*count)++ > 0 ? " " : "");
        g_string_append_len(fields, line, (gssize)length);
        line += length;
    }
    return line;
}

static bool read_line(Baseline *baseline, const char *text, uint32_t number, GError **error)
{
    uint32_t count = 0;
    const char *const comment = read_fields(text, baseline->scratch, &count);
    const char *const key = baseline->scratch->str;
    if (count == 0) {
        if (*comment)
            g_string_append_printf(baseline->pending, "%s\n", comment);
    } else if (g_str_equal(key, VERSION_LINE)) {
        baseline->head = baseline->head ? baseline->head : take_comments(baseline);
    } else if (g_str_has_prefix(key, FORMAT_NAME " ")) {
        return fail(error, FAIL_UNSUPPORTED,
                    "%s:%u: this classview reads only '" VERSION_LINE "', not '%.40s'",
                    baseline->path, number, key);
    } else if (!baseline->head) {
        return fail(error, FAIL_UNSUPPORTED,
                    "%s:%u: not a baseline, which starts with the line '" VERSION_LINE "'",
                    baseline->path, number);
    } else if (count != KEY_FIELDS ||
               !(g_str_has_prefix(key, "error ") || g_str_has_prefix(key, "warning "))) {
        return fail(
            error, FAIL_FORMAT,
            "%s:%u: expected 'error|warning NAME PLACE TARGET' or a # comment, found '%.60s'",
            baseline->path, number, key);
    } else if (!g_hash_table_contains(baseline->by_key, key)) {
        BaselineLine *const line = g_new(BaselineLine, 1);
        *line = (BaselineLine){g_strdup(key), number, take_comments(baseline), g_strdup(comment)};
        g_ptr_array_add(baseline->lines, line);
        g_hash_table_insert(baseline->by_key, line->key, line);
    }
    return true;
}

static Baseline *read_file(const char *path, bool skips_bad_lines, GError **error)
{
    g_autofree char *text = text_file_read(path, "a baseline", error);
    if (!text)
        return NULL;
    g_autoptr(Baseline) baseline = baseline_new(path);
    uint32_t number = 1;
    for (const char *at = text; *at; number++) {
        const size_t length = strcspn(at, "\r\n");
        g_autofree char *line = g_strchomp(g_strndup(at, length));
        at += length + (at[length] != '\0') + (at[length] == '\r' && at[length + 1] == '\n');
        g_autoptr(GError) fault = NULL;
        if (!read_line(baseline, line, number, &fault) &&
            !(skips_bad_lines && fault->code == FAIL_FORMAT)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return NULL;
        }
    }
    return g_steal_pointer(&baseline);
}

Baseline *baseline_read(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return read_file(path, false, error);
    fail(error, FAIL_NOT_FOUND, "%s: no such baseline; --write-baseline makes one", path);
    return NULL;
}

Baseline *baseline_read_to_replace(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    Baseline *baseline = NULL;
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        fail(error, FAIL_NOT_FOUND, "%s: there is no folder %s", path, folder);
    else if (!g_file_test(path, G_FILE_TEST_EXISTS))
        baseline = baseline_new(path);
    else if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        fail(error, FAIL_EXISTS, "%s: not a regular file", path);
    else
        baseline = read_file(path, true, error);
    if (!baseline)
        g_prefix_error(error, "will not write ");
    return baseline;
}

static BaselineLine *line_for(Baseline *baseline, const LinkFinding *finding)
{
    baseline_key(baseline->scratch, finding);
    return g_hash_table_lookup(baseline->by_key, baseline->scratch->str);
}

GPtrArray *baseline_stale(Baseline *baseline, const CheckReport *report)
{
    for (uint32_t i = 0; i < report->findings->len; i++) {
        BaselineLine *const line = line_for(baseline, report->findings->pdata[i]);
        if (line)
            line->is_found = true;
    }
    GPtrArray *const stale = g_ptr_array_new();
    for (uint32_t i = 0; i < baseline->lines->len; i++) {
        if (!((const BaselineLine *)baseline->lines->pdata[i])->is_found)
            g_ptr_array_add(stale, baseline->lines->pdata[i]);
    }
    return stale;
}

static bool is_known(LinkFinding *finding, void *baseline)
{
    return line_for(baseline, finding) != NULL;
}

size_t baseline_drop_known(Baseline *baseline, CheckReport *report)
{
    return check_report_drop(report, is_known, baseline);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *sorted_keys(const CheckReport *report)
{
    GPtrArray *const keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t i = 0; i < report->findings->len; i++) {
        baseline_key(key, report->findings->pdata[i]);
        if (g_hash_table_contains(seen, key->str))
            continue;
        g_ptr_array_add(keys, g_strdup(key->str));
        g_hash_table_add(seen, keys->pdata[keys->len - 1]);
    }
    g_ptr_array_sort(keys, compare_keys);
    return keys;
}

/* A link stays a link, and the file keeps its permissions. */
static bool replace_file(const char *path, const GString *text, GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    struct stat status;
    const mode_t mode = stat(path, &status) == 0 ? status.st_mode & MODE_BITS : NEW_FILE_MODE;
    return g_file_set_contents_full(real ? real : path, text->str, (gssize)text->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)mode, error);
}

bool baseline_write(const Baseline *old, const CheckReport *report, size_t *count, GError **error)
{
    static const char HEAD[] =
        "# What `classview check --baseline` accepts: severity, name, place, target.\n";
    g_autoptr(GPtrArray) keys = sorted_keys(report);
    g_autoptr(GString) text = g_string_new(old->head ? old->head : HEAD);
    g_string_append(text, VERSION_LINE "\n");
    for (uint32_t i = 0; i < keys->len; i++) {
        const BaselineLine *const line = g_hash_table_lookup(old->by_key, keys->pdata[i]);
        g_string_append_printf(text, "%s%s%s%s\n", line ? line->above : "", (char *)keys->pdata[i],
                               line && *line->beside ? "  " : "", line ? line->beside : "");
    }
    g_string_append(text, old->pending->str);
    *count = keys->len;
    return replace_file(old->path, text, error);
}
