#include "input/class_path/url.h"

#include <string.h>

GStrv class_url_split(const char *value)
{
    return g_strsplit_set(value ? value : "", " \t\f", -1);
}

static const char *skip_label(const char *url)
{
    return g_ascii_strncasecmp(url, "url:", strlen("url:")) == 0 ? url + strlen("url:") : url;
}

bool class_url_is_malformed(const char *url)
{
    static const char *const known[] = {"file", "ftp", "http",   "https", "jar",
                                        "jmod", "jrt", "mailto", NULL};
    const char *const scheme = g_uri_peek_scheme(skip_label(url));
    return scheme &&
           (!g_strv_contains(known, scheme) || (g_str_equal(scheme, "jar") && !strstr(url, "!/")));
}

/* What follows "file:" and the host; NULL for another scheme or machine. */
static const char *local_part(const char *url)
{
    const char *const scheme = g_uri_peek_scheme(url);
    if (scheme && !g_str_equal(scheme, "file"))
        return NULL;
    url += scheme ? strlen("file:") : 0;
    if (g_ascii_strncasecmp(url, "//localhost/", strlen("//localhost/")) == 0)
        return url + strlen("//localhost");
    return g_str_has_prefix(url, "//") && url[2] != '/' ? NULL : url;
}

char *class_url_resolve(const char *url, const char *folder)
{
    const char *const local = local_part(skip_label(url));
    g_autofree char *path =
        local ? g_uri_unescape_segment(local, local + strcspn(local, "#"), NULL) : NULL;
    if (!path || !*path)
        return NULL;
    /* Only a relative URL has its dots taken out, and that by its text, whatever the links. */
    if (*path == '/')
        return g_steal_pointer(&path);
    const char *const slash = strrchr(path, '/');
    const char *const last = slash ? slash + 1 : path;
    const bool is_folder = !*last || g_str_equal(last, ".") || g_str_equal(last, "..");
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    return g_strconcat(absolute, is_folder ? "/" : "", NULL);
}
