#include "classfile/mutf8.h"
#include "input/backend.h"
#include "input/class_name.h"
#include "input/entry.h"
#include "input/inputs_private.h"
#include "input/java_build.h"

#include <string.h>

enum { TYPED_CHUNK_BYTES = 1024 };

static GStrv copy_list(const char *const *list)
{
    return list ? g_strdupv((char **)list) : g_new0(char *, 1);
}

static Inputs *inputs_create(const InputOptions *options)
{
    Inputs *inputs = g_new0(Inputs, 1);
    const char *class_path = options->class_path ? options->class_path : g_getenv("CLASSPATH");
    inputs->class_path_text = class_path && *class_path ? g_strdup(class_path) : NULL;
    inputs->jdk_directory = g_strdup(options->jdk);
    inputs->release = options->release;
    inputs->neighbours = options->neighbours;
    inputs->takes_mistakes = options->takes_mistakes;
    inputs->threads = options->threads;
    inputs->add_exports = copy_list(options->add_exports);
    inputs->add_modules = copy_list(options->add_modules);
    g_autoptr(GStrvBuilder) globs = g_strv_builder_new();
    for (const char *const *glob = options->class_globs; glob && *glob; glob++) {
        g_autofree char *normalized = class_name_normalize(*glob);
        g_strv_builder_add(globs, normalized);
    }
    inputs->globs = g_strv_builder_end(globs);
    inputs->items = g_array_new(FALSE, FALSE, sizeof(Input));
    inputs->typed_texts = g_string_chunk_new(TYPED_CHUNK_BYTES);
    inputs->owned = g_ptr_array_new_with_free_func((GDestroyNotify)container_free);
    inputs->lookups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)class_path_free);
    pthread_mutex_init(&inputs->jdk_lock, NULL);
    pthread_mutex_init(&inputs->class_path_lock, NULL);
    return inputs;
}

Inputs *inputs_new(const InputOptions *options)
{
    container_prepare_process();
    return inputs_create(options);
}

void inputs_free(Inputs *inputs)
{
    if (!inputs)
        return;
    class_path_free(inputs->class_path);
    g_hash_table_unref(inputs->lookups);
    g_ptr_array_unref(inputs->owned);
    if (!inputs->jdk_lender)
        container_free(inputs->jdk_classes);
    java_build_unref(inputs->build);
    g_clear_pointer(&inputs->api, release_api_free);
    jdk_free(inputs->jdk);
    g_clear_error(&inputs->jdk_error);
    pthread_mutex_destroy(&inputs->jdk_lock);
    pthread_mutex_destroy(&inputs->class_path_lock);
    g_string_chunk_free(inputs->typed_texts);
    g_array_unref(inputs->items);
    g_strfreev(inputs->globs);
    g_strfreev(inputs->add_exports);
    g_strfreev(inputs->add_modules);
    g_free(inputs->jdk_directory);
    g_free(inputs->class_path_text);
    g_free(inputs);
}

bool inputs_add(Inputs *inputs, const char *typed, GError **error)
{
    Input input = {.typed = g_string_chunk_insert(inputs->typed_texts, typed)};
    g_autofree char *java = java_build_file_in(typed);
    if (java ? !locate_compiled(inputs, java, &input, error) : !locate_input(inputs, &input, error))
        return false;
    g_array_append_val(inputs->items, input);
    return true;
}

void inputs_borrow(Inputs *inputs, const Input *input)
{
    g_array_append_vals(inputs->items, input, 1);
}

/* Takes over a container that has no file to open again. */
static bool add_container(Inputs *inputs, const char *typed, Container *container, GError **error)
{
    Input input = {.typed = g_string_chunk_insert(inputs->typed_texts, typed)};
    bool is_whole = !container || strcmp(typed, container->source) == 0;
    const char *mark = is_whole ? NULL : strstr(typed, "!/");
    if (!locate_in_container(inputs, container, mark ? mark + 2 : "", &input, error))
        return false;
    g_array_append_val(inputs->items, input);
    return true;
}

bool inputs_add_bytes(Inputs *inputs, const char *source, GBytes *bytes, GError **error)
{
    return add_container(inputs, source, container_open_bytes(source, bytes, error), error);
}

void inputs_add_with_source(Inputs *inputs, const char *source, GBytes *bytes, GBytes *text)
{
    if (inputs_add_bytes(inputs, source, bytes, NULL))
        inputs_get(inputs, inputs_count(inputs) - 1)->container->source_text = g_bytes_ref(text);
}

size_t inputs_count(const Inputs *inputs)
{
    return inputs->items->len;
}

const Input *inputs_get(const Inputs *inputs, size_t index)
{
    return &g_array_index(inputs->items, Input, index);
}

bool inputs_has_filter(const Inputs *inputs)
{
    return inputs->globs[0] != NULL;
}

bool inputs_selects(const Inputs *inputs, Slice name)
{
    for (char **glob = inputs->globs; *glob; glob++)
        if (class_name_matches(*glob, name))
            return true;
    return !inputs_has_filter(inputs);
}

bool inputs_selects_class(const Inputs *inputs, const Entry *entry, const ClassFile *cls)
{
    if (cls && class_name(cls).data) {
        g_autoptr(GString) name = g_string_new(NULL);
        mutf8_decode(name, class_name(cls));
        return inputs_selects(inputs, slice_of_string(name));
    }
    EntryPath path;
    entry_path(entry, &path);
    return inputs_selects(inputs, path.name);
}

const Jdk *inputs_jdk(Inputs *inputs, GError **error)
{
    LOCK_SCOPE(&inputs->jdk_lock);
    if (!inputs->jdk && !inputs->jdk_error)
        inputs->jdk = jdk_find(inputs->jdk_directory, &inputs->jdk_error);
    if (!inputs->jdk)
        g_propagate_error(error, g_error_copy(inputs->jdk_error));
    return inputs->jdk;
}

void inputs_borrow_jdk(Inputs *inputs, Inputs *lender)
{
    inputs->jdk_lender = lender;
}

Container *inputs_jdk_classes(Inputs *inputs, GError **error)
{
    const Jdk *jdk = inputs_jdk(inputs, error);
    if (!jdk)
        return NULL;
    LOCK_SCOPE(&inputs->jdk_lock);
    if (!inputs->jdk_classes && !inputs->jdk_error)
        inputs->jdk_classes = inputs->jdk_lender
                                  ? inputs_jdk_classes(inputs->jdk_lender, &inputs->jdk_error)
                                  : container_open(jdk->classes, &inputs->jdk_error);
    if (!inputs->jdk_classes)
        g_propagate_error(error, g_error_copy(inputs->jdk_error));
    return inputs->jdk_classes;
}

unsigned inputs_release(Inputs *inputs)
{
    const Jdk *jdk = inputs->release ? NULL : inputs_jdk(inputs, NULL);
    return jdk ? jdk->release : inputs->release;
}

const ReleaseApi *inputs_release_api(Inputs *inputs)
{
    const Jdk *const jdk = inputs->release ? inputs_jdk(inputs, NULL) : NULL;
    LOCK_SCOPE(&inputs->jdk_lock);
    if (!inputs->api && jdk && inputs->release < jdk->release)
        inputs->api = release_api_open(jdk, inputs->release);
    return inputs->api;
}

const char *const *inputs_add_exports(const Inputs *inputs)
{
    return (const char *const *)inputs->add_exports;
}

const char *const *inputs_add_modules(const Inputs *inputs)
{
    return (const char *const *)inputs->add_modules;
}

const ClassPath *inputs_class_path(Inputs *inputs)
{
    LOCK_SCOPE(&inputs->class_path_lock);
    if (!inputs->class_path) {
        ClassPathBuilder *builder = class_path_new(inputs_release(inputs), inputs->threads);
        class_path_add_inputs(builder, (const void *)inputs->items->data, inputs->items->len,
                              inputs->jdk_classes);
        class_path_add_libraries(builder, inputs->class_path_text ? inputs->class_path_text : "");
        if (inputs->neighbours && inputs_count(inputs) == 1)
            class_path_add_neighbours(builder, inputs_get(inputs, 0)->container);
        if (inputs->jdk_classes)
            class_path_add_runtime(builder, inputs->jdk_classes);
        inputs->class_path = builder;
    }
    ClassPathBuilder *built = inputs->class_path;
    return &built->path;
}

bool inputs_changed(Inputs *inputs, const Entry *shown)
{
    for (const Entry *entry = shown; entry; entry = entry->container->parent) {
        Container *container = entry->container;
        if (container->kind == CONTAINER_DIRECTORY && directory_entry_changed(entry))
            container->stale = true;
    }
    if (shown && container_changed(shown->container))
        return true;
    const Container *checked = shown ? container_root(shown->container) : NULL;
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        Container *root = container_root(inputs_get(inputs, i)->container);
        if (root != checked && container_changed(root))
            return true;
    }
    /* Libraries are many and seldom change: they count once a read has found them changed. */
    const ClassPathBuilder *builder = inputs->class_path;
    for (unsigned i = 0; builder && i < builder->owned->len; i++) {
        Container *library = builder->owned->pdata[i];
        if (library->stale)
            return true;
    }
    Container *jdk = inputs->jdk_classes;
    return jdk && jdk->stale;
}

bool inputs_sweep_some(Inputs *inputs)
{
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        Container *const root = container_root(inputs_get(inputs, i)->container);
        if (root->kind == CONTAINER_DIRECTORY && directory_sweep_some(root))
            return true;
    }
    return false;
}

static bool add_again(Inputs *fresh, const Input *old, GError **error)
{
    const Container *root = container_root(old->container);
    if (root->path)
        return inputs_add(fresh, old->typed, error);
    if (root->build) {
        Input input = {.typed = g_string_chunk_insert(fresh->typed_texts, old->typed)};
        return locate_compiled(fresh, root->source, &input, error) &&
               g_array_append_val(fresh->items, input);
    }
    Container *const container = container_open_blob(root->source, root->blob, error);
    if (container && root->source_text)
        container->source_text = g_bytes_ref(root->source_text);
    return add_container(fresh, old->typed, container, error);
}

static Inputs *reopen(const Inputs *inputs, unsigned release, JavaBuild *build, GError **error)
{
    InputOptions options = {inputs->class_path_text,
                            inputs->jdk_directory,
                            release,
                            (const char *const *)inputs->globs,
                            inputs->neighbours,
                            inputs_add_exports(inputs),
                            inputs_add_modules(inputs),
                            inputs->takes_mistakes,
                            inputs->threads};
    g_autoptr(Inputs) fresh = inputs_create(&options);
    fresh->build = java_build_ref(build);
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        if (!add_again(fresh, inputs_get(inputs, i), error))
            return NULL;
    }
    return g_steal_pointer(&fresh);
}

Inputs *inputs_reopen(const Inputs *inputs, GError **error)
{
    return reopen(inputs, inputs->release, inputs->build, error);
}

Inputs *inputs_reopen_for(const Inputs *inputs, unsigned release, GError **error)
{
    return reopen(inputs, release, inputs->build, error);
}

Inputs *inputs_reopen_with(const Inputs *inputs, JavaBuild *build, GError **error)
{
    return reopen(inputs, java_build_release(build), build, error);
}

static const Entry *find_source_in(Inputs *inputs, Container *container, const char *source)
{
    if (!container)
        return NULL;
    container = container_root(container);
    if (!g_str_has_prefix(source, container->source))
        return NULL;
    const char *rest = source + strlen(container->source);
    if (container->kind == CONTAINER_FILE)
        return *rest ? NULL : container->entries;
    const char *joint = "!/";
    if (container->kind == CONTAINER_DIRECTORY)
        joint = g_str_has_suffix(container->source, "/") ? "" : "/";
    return g_str_has_prefix(rest, joint)
               ? locate_entry(inputs, container, rest + strlen(joint), NULL)
               : NULL;
}

const Entry *inputs_find_source(Inputs *inputs, const char *source)
{
    const Entry *entry = NULL;
    for (size_t i = 0; !entry && i < inputs_count(inputs); i++)
        entry = find_source_in(inputs, inputs_get(inputs, i)->container, source);
    if (!entry)
        entry = find_source_in(inputs, inputs_jdk_classes(inputs, NULL), source);
    const GArray *items = entry ? NULL : inputs_class_path(inputs)->items;
    for (unsigned i = 0; !entry && i < items->len; i++)
        entry = find_source_in(inputs, g_array_index(items, ClassPathItem, i).container, source);
    return entry;
}
