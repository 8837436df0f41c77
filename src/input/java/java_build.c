#include "input/java_build.h"

#include "base/error.h"
#include "input/blob.h"
#include "input/java/java_container.h"
#include "input/java/javac_errors.h"
#include "input/sniff.h"

struct JavaBuild {
    GStrv files, exports;
    char *class_path, *jdk;
    unsigned release;

    Compilation *compilation;
    GPtrArray *errors;
    GHashTable *watched; /* path -> Stamp, or NULL for one that is missing */
};

/* Content decides, whatever the ending. */
static bool is_text_file(const char *path)
{
    g_autoptr(Blob) blob =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? blob_open(path, NULL, NULL) : NULL;
    uint8_t head[SNIFF_BYTES];
    const size_t size = blob ? MIN(blob_size(blob), sizeof head) : 0;
    if (!blob || !blob_read(blob, 0, head, size, NULL))
        return false;
    const Magic magic = sniff_magic(head, size);
    return magic == MAGIC_NONE || magic == MAGIC_SCRIPT;
}

char *java_build_file_in(const char *typed)
{
    const char *const mark = g_file_test(typed, G_FILE_TEST_EXISTS) ? NULL : strstr(typed, "!/");
    g_autofree char *path = mark ? g_strndup(typed, (size_t)(mark - typed)) : g_strdup(typed);
    const char *const ending = strrchr(path, '.');
    return ending && g_ascii_strcasecmp(ending, ".java") == 0 && is_text_file(path)
               ? g_steal_pointer(&path)
               : NULL;
}

static Stamp *stamp_now(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    const Stamp stamp = stamp_of(&status);
    return g_memdup2(&stamp, sizeof stamp);
}

static void watch(JavaBuild *build, const char *path)
{
    if (!g_hash_table_contains(build->watched, path))
        g_hash_table_insert(build->watched, g_strdup(path), stamp_now(path));
}

/* What a file lacks may be about to be written beside it. */
static void watch_folder_of(JavaBuild *build, const char *path)
{
    g_autofree char *name = g_path_get_dirname(path);
    g_autoptr(GDir) folder =
        g_hash_table_contains(build->watched, name) ? NULL : g_dir_open(name, 0, NULL);
    watch(build, name);
    for (const char *child = NULL; folder && (child = g_dir_read_name(folder));) {
        g_autofree char *sibling = g_build_filename(name, child, NULL);
        if (g_str_has_suffix(child, ".java"))
            watch(build, sibling);
    }
}

static void watch_the_rest(JavaBuild *build)
{
    const GPtrArray *const sources = build->compilation ? build->compilation->sources : NULL;
    for (unsigned i = 0; sources && i < sources->len; i++)
        watch(build, ((const JavacSource *)sources->pdata[i])->path);
    for (unsigned i = 0; i < build->errors->len; i++) {
        const JavacError *const error = build->errors->pdata[i];
        if (error->file)
            watch_folder_of(build, error->file);
    }
}

bool java_build_is_outdated(const JavaBuild *build)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, build->watched);
    for (void *path = NULL, *stamp = NULL; g_hash_table_iter_next(&all, &path, &stamp);) {
        if (stamp ? !stamp_holds(stamp, path) : g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

static void add_error(JavaBuild *build, const char *file, const char *message)
{
    JavacError *const error = g_new(JavacError, 1);
    *error = (JavacError){.file = g_strdup(file),
                          .message = g_strdup(message),
                          .details = g_strdup(""),
                          .quote = g_strdup("")};
    g_ptr_array_add(build->errors, error);
}

static Compilation *run_javac(const JavaBuild *build, const atomic_bool *cancel, GError **error)
{
    g_autoptr(Jdk) jdk = jdk_find(build->jdk, error);
    if (!jdk) {
        g_prefix_error(error, "compiling needs javac: ");
        return NULL;
    }
    const size_t count = g_strv_length(build->files);
    g_autofree JavacFile *files = g_new0(JavacFile, count);
    for (size_t i = 0; i < count; i++)
        files[i].path = build->files[i];
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    /* javac takes none for an older release. */
    for (char **export = build->exports;
         *export && (!build->release || build->release == jdk->release); export ++)
        g_strv_builder_add_many(words, "--add-exports", *export, NULL);
    g_auto(GStrv) options = g_strv_builder_end(words);
    const JavacRequest request = {jdk,
                                  files,
                                  count,
                                  build->release,
                                  .class_path = build->class_path,
                                  .finds_siblings = true,
                                  .options = (const char *const *)options,
                                  .cancel = cancel};
    return javac_compile(&request, error);
}

static JavaBuild *start(const char *const *files, const InputOptions *options)
{
    JavaBuild *const build = g_atomic_rc_box_new(JavaBuild);
    *build = (JavaBuild){.files = g_strdupv((char **)files),
                         .exports = options->add_exports ? g_strdupv((char **)options->add_exports)
                                                         : g_new0(char *, 1),
                         .class_path = g_strdup(options->class_path),
                         .jdk = g_strdup(options->jdk),
                         .release = options->release,
                         .watched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    /* Before they are read, so that a change from now on is not missed. */
    for (; *files; files++)
        watch(build, *files);
    return build;
}

static JavaBuild *finish(JavaBuild *build, const atomic_bool *cancel)
{
    g_autoptr(GError) error = NULL;
    build->compilation = run_javac(build, cancel, &error);
    build->errors = build->compilation ? g_ptr_array_ref(build->compilation->errors)
                                       : g_ptr_array_new_with_free_func(javac_error_free);
    if (!build->compilation)
        add_error(build, NULL, error->message);
    else if (build->errors->len == 0 && build->compilation->classes->len == 0)
        add_error(build, build->files[0], "it declares no class");
    watch_the_rest(build);
    return build;
}

JavaBuild *java_build_new(const char *const *files, const InputOptions *options)
{
    return finish(start(files, options), NULL);
}

JavaBuild *java_build_again(const JavaBuild *last, unsigned release, const atomic_bool *cancel)
{
    const InputOptions options = {last->class_path, last->jdk, release,
                                  .add_exports = (const char *const *)last->exports};
    JavaBuild *const build = start((const char *const *)last->files, &options);
    /* The siblings, which errors can hide from javac for a while. Not the folders, which every save
     * changes. */
    GHashTableIter all;
    g_hash_table_iter_init(&all, last->watched);
    for (void *path = NULL; g_hash_table_iter_next(&all, &path, NULL);) {
        if (g_str_has_suffix(path, ".java"))
            watch(build, path);
    }
    return finish(build, cancel);
}

JavaBuild *java_build_ref(JavaBuild *build)
{
    return build ? g_atomic_rc_box_acquire(build) : NULL;
}

static void java_build_clear(void *data)
{
    JavaBuild *const build = data;
    g_strfreev(build->files);
    g_strfreev(build->exports);
    g_free(build->class_path);
    g_free(build->jdk);
    g_ptr_array_unref(build->errors);
    g_clear_pointer(&build->compilation, compilation_free);
    g_hash_table_unref(build->watched);
}

void java_build_unref(JavaBuild *build)
{
    if (build)
        g_atomic_rc_box_release_full(build, java_build_clear);
}

const GPtrArray *java_build_errors(const JavaBuild *build)
{
    return build->errors;
}

const Compilation *java_build_compilation(const JavaBuild *build)
{
    return build->compilation;
}

unsigned java_build_release(const JavaBuild *build)
{
    return build->release;
}

bool java_build_has_file(const JavaBuild *build, const char *path)
{
    return g_strv_contains((const char *const *)build->files, path);
}

GPtrArray *java_build_classes_of(const JavaBuild *build, const char *path)
{
    GPtrArray *const found = g_ptr_array_new();
    const GPtrArray *const all = build->compilation ? build->compilation->classes : NULL;
    unsigned own = 0;
    for (unsigned i = 0; all && i < all->len; i++) {
        JavacClass *const compiled = all->pdata[i];
        const JavacSource *const source = compiled->source;
        g_autofree char *file = g_strconcat(compiled->name, ".java", NULL);
        if (source && g_str_equal(source->path, path)) {
            g_ptr_array_insert(found, g_str_equal(file, source->name) ? 0 : (int)own, compiled);
            own++;
        } else if (g_str_equal(path, build->files[0]) &&
                   !(source && java_build_has_file(build, source->path))) {
            g_ptr_array_add(found, compiled);
        }
    }
    return found;
}
