/* javac is given clean copies, so that neither a file's encoding nor its name gets in its way. */
#include "input/javac.h"

#include "base/error.h"
#include "classfile/member.h"
#include "classfile/mutf8.h"
#include "input/entry.h"
#include "input/java/java_text.h"
#include "input/java/javac_command.h"
#include "input/java/javac_errors.h"
#include "input/java/javac_paths.h"

#include <sys/stat.h>

typedef struct {
    const JavacRequest *request;
    Compilation *result;
    Temporary *folder;
    char *output;      /* the folder for the classes */
    GPtrArray *copies; /* the path of each of the result's sources that javac is given */
    GArray *roots;     /* SiblingRoot */
    GString *class_path;
    bool previews;
} Workshop;

static void javac_source_free(void *data)
{
    JavacSource *const source = data;
    g_free(source->path);
    g_free(source->name);
    g_bytes_unref(source->text);
    g_free(source);
}

static void javac_class_free(void *data)
{
    JavacClass *const compiled = data;
    g_free(compiled->name);
    g_bytes_unref(compiled->bytes);
    g_free(compiled);
}

void compilation_free(Compilation *compilation)
{
    g_ptr_array_unref(compilation->errors);
    g_ptr_array_unref(compilation->classes);
    g_ptr_array_unref(compilation->sources);
    g_free(compilation);
}

const JavacClass *compilation_class(const Compilation *compilation, const char *name)
{
    for (unsigned i = 0; i < compilation->classes->len; i++) {
        const JavacClass *const compiled = compilation->classes->pdata[i];
        if (g_str_equal(compiled->name, name))
            return compiled;
    }
    return NULL;
}

static JavacSource *add_source(Workshop *shop, const JavacFile *file, GError **error)
{
    GBytes *const text = file->text ? java_text_decode(slice_of_bytes(file->text))
                                    : java_text_read(file->path, error);
    if (!text)
        return NULL;
    JavacSource *const source = g_new(JavacSource, 1);
    *source = (JavacSource){g_strdup(file->path),
                            java_text_proper_name(slice_of_bytes(text), file->path), text};
    g_ptr_array_add(shop->result->sources, source);
    return source;
}

/* The first line of a script, which `java` takes, becomes a comment. */
static GBytes *without_shebang(GBytes *text)
{
    const Slice whole = slice_of_bytes(text);
    if (!slice_has_prefix(whole, "#!"))
        return g_bytes_ref(text);
    char *const copy = g_memdup2(whole.data, whole.length);
    copy[0] = copy[1] = '/';
    return g_bytes_new_take(copy, whole.length);
}

static bool add_copy(Workshop *shop, const JavacFile *file, GError **error)
{
    const JavacSource *const source = add_source(shop, file, error);
    if (!source)
        return false;
    g_autofree char *name = g_strdup_printf("copies/%u/%s", shop->copies->len, source->name);
    g_autoptr(GBytes) text = without_shebang(source->text);
    g_ptr_array_add(shop->copies, g_build_filename(temporary_path(shop->folder), name, NULL));
    if (shop->request->finds_siblings)
        javac_paths_add_siblings(shop->roots, shop->folder, source);
    return temporary_write(shop->folder, name, text, error);
}

static bool run_javac(Workshop *shop, GError **error)
{
    const JavacRequest *const request = shop->request;
    /* No path is left empty, as javac would then go by its defaults. */
    g_autofree char *nowhere = g_build_filename(temporary_path(shop->folder), "none", NULL);
    g_autoptr(GString) sources = g_string_new(nowhere);
    for (unsigned i = 0; i < shop->roots->len; i++)
        g_string_append_printf(sources, ":%s", g_array_index(shop->roots, SiblingRoot, i).view);
    g_autofree char *classes =
        g_strconcat(shop->class_path->str, shop->class_path->len ? ":" : "", sources->str, NULL);
    g_autofree char *newest = g_strdup_printf("%u", request->jdk->release);
    const char *const words[] = {
        "-d",  shop->output, "-processorpath",   nowhere,   "-sourcepath", sources->str,
        "-cp", classes,      "--enable-preview", "-source", newest};
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(words) - (shop->previews ? 0 : 3); i++)
        g_ptr_array_add(arguments, (char *)words[i]);
    g_ptr_array_extend(arguments, shop->copies, NULL, NULL);
    g_ptr_array_set_size(shop->result->errors, 0);
    return javac_command_run(request, temporary_path(shop->folder), arguments, shop->result->errors,
                             error);
}

static const JavacSource *find_source(const Workshop *shop, const char *key, bool by_name)
{
    for (unsigned i = 0; i < shop->result->sources->len; i++) {
        const JavacSource *const source = shop->result->sources->pdata[i];
        if (g_str_equal(by_name ? source->name : source->path, key))
            return source;
    }
    return NULL;
}

/* A sibling that javac read in place may only be in need of a clean copy. True if it got one. */
static bool copy_sibling(Workshop *shop, const char *path)
{
    g_autofree char *saved = NULL;
    gsize size = 0;
    g_autoptr(GBytes) clean = find_source(shop, path, false) ? NULL : java_text_read(path, NULL);
    return clean && g_file_get_contents(path, &saved, &size, NULL) &&
           !slice_equal(slice_of_chars(saved, size), slice_of_bytes(clean)) &&
           add_copy(shop, &(JavacFile){path, clean}, NULL);
}

/* Gives the errors the user's paths. True if another run could get rid of one. */
static bool review_errors(Workshop *shop)
{
    const JavacRequest *const request = shop->request;
    const bool is_newest = !request->release || request->release == request->jdk->release;
    bool is_worth_another = false;
    for (unsigned i = 0; i < shop->result->errors->len; i++) {
        JavacError *const error = shop->result->errors->pdata[i];
        if (is_newest && !shop->previews && strstr(error->details, "--enable-preview"))
            is_worth_another = shop->previews = true;
        unsigned copy = 0;
        char *path = error->file ? javac_paths_unveil(shop->roots, error->file) : NULL;
        if (path)
            is_worth_another |= copy_sibling(shop, path);
        else if (error->file &&
                 g_ptr_array_find_with_equal_func(shop->copies, error->file, g_str_equal, &copy))
            path = g_strdup(((const JavacSource *)shop->result->sources->pdata[copy])->path);
        if (path) {
            g_free(error->file);
            error->file = path;
        }
    }
    return is_worth_another;
}

static const JavacSource *source_of(Workshop *shop, const ClassFile *cls)
{
    const Slice own = class_name(cls);
    g_autoptr(GString) name = g_string_new(NULL);
    mutf8_decode(name, (Slice){own.data, own.length - slice_tail(own, '/').length});
    mutf8_decode(name, class_source_file(cls));
    const JavacSource *source = find_source(shop, name->str, true);
    for (unsigned i = 0; !source && i < shop->roots->len; i++) {
        g_autofree char *seen =
            g_strconcat(g_array_index(shop->roots, SiblingRoot, i).view, name->str, NULL);
        g_autofree char *path = javac_paths_unveil(shop->roots, seen);
        source = path ? add_source(shop, &(JavacFile){path}, NULL) : NULL;
    }
    return source;
}

static int compare_classes(const void *a, const void *b)
{
    return strcmp((*(JavacClass *const *)a)->name, (*(JavacClass *const *)b)->name);
}

static bool collect_classes(Workshop *shop, GError **error)
{
    g_autoptr(Container) output = container_open(shop->output, error);
    for (size_t i = 0; output && i < output->count; i++) {
        g_auto(EntryData) data = {0};
        if (!entry_read(&output->entries[i], &data, error))
            return false;
        g_autoptr(ClassFile) cls = class_open_bytes(data.bytes);
        g_autoptr(GString) name = g_string_new(NULL);
        mutf8_decode(name, class_name(cls));
        JavacClass *const compiled = g_new(JavacClass, 1);
        *compiled =
            (JavacClass){g_strdup(name->str), g_bytes_ref(data.bytes), source_of(shop, cls)};
        g_ptr_array_add(shop->result->classes, compiled);
    }
    g_ptr_array_sort(shop->result->classes, compare_classes);
    return output != NULL;
}

static bool work(Workshop *shop, GError **error)
{
    const JavacRequest *const request = shop->request;
    for (size_t i = 0; i < request->count; i++) {
        if (!add_copy(shop, &request->files[i], error))
            return false;
    }
    if (!javac_paths_add_classes(shop->class_path, shop->folder, request, error) ||
        (mkdir(shop->output, S_IRWXU) != 0 && !fail_errno(error)))
        return false;
    do {
        if (!run_javac(shop, error))
            return false;
    } while (review_errors(shop));
    return shop->result->errors->len > 0 || collect_classes(shop, error);
}

Compilation *javac_compile(const JavacRequest *request, GError **error)
{
    g_autoptr(Temporary) folder =
        javac_command_check(request, error) ? temporary_new_folder(error) : NULL;
    if (!folder)
        return NULL;
    g_autoptr(Compilation) result = g_new(Compilation, 1);
    *result = (Compilation){g_ptr_array_new_with_free_func(javac_error_free),
                            g_ptr_array_new_with_free_func(javac_class_free),
                            g_ptr_array_new_with_free_func(javac_source_free)};
    g_autofree char *output = g_build_filename(temporary_path(folder), "classes", NULL);
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(SiblingRoot));
    g_autoptr(GString) class_path = g_string_new(NULL);
    g_array_set_clear_func(roots, sibling_root_clear);
    Workshop shop = {request, result, folder, output, copies, roots, class_path};
    return work(&shop, error) ? g_steal_pointer(&result) : NULL;
}
