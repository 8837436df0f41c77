#include "ui/core/config.h"

#include <string.h>

/* Each takes one setting, and gives NULL or what is wrong with it, newly allocated. */
typedef char *(*Setter)(Config *config, const char *name, char **words);

static char *set_keys(Config *config, const char *name, char **words)
{
    Request request = REQUEST_NONE + 1;
    while (request < REQUEST_COUNT && strcmp(REQUESTS[request].name, name) != 0)
        request++;
    if (request == REQUEST_COUNT)
        return g_strdup("no action has this name; ? in the explorer lists them");
    const bool unbinds = words[0] && !words[1] && g_ascii_strcasecmp(words[0], "none") == 0;
    for (char **word = words; *word && !unbinds; word++) {
        if (key_from_label(*word) == K_NONE)
            return g_strdup_printf("\"%s\" is no key; write one like j, Enter, Ctrl-D or F1",
                                   *word);
    }
    for (Key key = K_NONE; (key = keymap_key(config->keymap, request, 0)) != K_NONE;)
        keymap_bind(config->keymap, key, REQUEST_NONE);
    for (char **word = words; *word && !unbinds; word++)
        keymap_bind(config->keymap, key_from_label(*word), request);
    return NULL;
}

static int32_t position_in(const char *const *list, const char *word)
{
    for (int32_t i = 0; list[i]; i++) {
        if (g_ascii_strcasecmp(list[i], word) == 0)
            return i;
    }
    return -1;
}

static char *set_colors(Config *config, const char *name, char **words)
{
    static const char *const HUES[] = {"default", "black",   "red",  "green", "yellow",
                                       "blue",    "magenta", "cyan", "white", NULL};
    static const char *const ATTRIBUTES[] = {"bold", "dim", "underline", "reverse", NULL};
    Style style = 0;
    while (style < STYLE_COUNT && strcmp(LOOKS[style].name, name) != 0)
        style++;
    if (style == STYLE_COUNT)
        return g_strdup("no colour has this name; ? in the explorer lists them");
    Look look = {LOOKS[style].name, HUE_DEFAULT, -1, 0};
    for (char **word = words; *word; word++) {
        guint64 shade = 0;
        if (position_in(HUES, *word) >= 0)
            look.hue = HUE_DEFAULT + position_in(HUES, *word);
        else if (position_in(ATTRIBUTES, *word) >= 0)
            look.attributes |= (uint8_t)(1U << position_in(ATTRIBUTES, *word));
        else if (g_ascii_string_to_unsigned(*word, 10, 0, UINT8_MAX, &shade, NULL))
            look.shade = (int16_t)shade;
        else
            return g_strdup_printf("\"%s\" is no colour name, number from 0 to 255, bold, dim, "
                                   "underline or reverse",
                                   *word);
    }
    config->looks[style] = look;
    return NULL;
}

static char *set_explorer(Config *config, const char *name, char **words)
{
    static const char *const ANSWERS[] = {"false", "true", "no", "yes", "off",
                                          "on",    "0",    "1",  NULL};
    if (strcmp(name, "mouse") != 0)
        return g_strdup("the only setting here is mouse");
    const int32_t answer = words[0] && !words[1] ? position_in(ANSWERS, words[0]) : -1;
    if (answer < 0)
        return g_strdup("write true or false");
    config->mouse = answer % 2;
    return NULL;
}

/* Splits at spaces, and lets commas between the words and quotes around them pass. # and ; are
 * keys too, so they start a comment only where they stand alone between other words. */
static char **split_words(const char *value)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\h+[#;]\\h+\\H.*|\\h+", value, 0, 0);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        char *word = *part;
        for (size_t end = strlen(word);
             end > 1 && strchr(",\"'", word[end - 1]) && !(end == 2 && strchr("\"'", word[0]));)
            word[--end] = '\0';
        word += word[0] && word[1] && strchr("\"'", word[0]);
        if (*word)
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

static void apply_group(Config *config, GKeyFile *file, const char *path, const char *group)
{
    static const char *const GROUPS[] = {"keys", "colors", "colours", "explorer", NULL};
    static const Setter SETTERS[] = {set_keys, set_colors, set_colors, set_explorer};
    g_autofree char *trimmed = g_strstrip(g_strdup(group));
    const int32_t position = position_in(GROUPS, trimmed);
    if (position < 0) {
        g_ptr_array_add(config->mistakes,
                        g_strdup_printf("%s: [%s]: the groups are [keys], [colors] and [explorer]",
                                        path, group));
        return;
    }
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; *key; key++) {
        g_autofree char *raw = g_key_file_get_value(file, group, *key, NULL);
        g_autofree char *value = g_utf8_make_valid(raw, -1);
        g_auto(GStrv) words = split_words(value);
        g_autofree char *name = g_strdelimit(g_ascii_strdown(*key, -1), "_ ", '-');
        g_autofree char *mistake = SETTERS[position](config, name, words);
        if (mistake)
            g_ptr_array_add(config->mistakes,
                            g_strdup_printf("%s: [%s] %s: %s", path, group, *key, mistake));
    }
}

static bool read_file(GKeyFile *file, const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &text, &length, error))
        return false;
    if (memchr(text, '\0', length)) {
        g_set_error_literal(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_UNKNOWN_ENCODING,
                            "not UTF-8 text; if it is UTF-16, save it as UTF-8");
        return false;
    }
    const gsize mark = g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    /* Other INI files have comment lines that start with a semicolon. */
    g_autoptr(GRegex) comment = g_regex_new("^[ \t]*;", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *lines = g_regex_replace_literal(comment, g_strdelimit(text + mark, "\r", '\n'),
                                                     -1, 0, "#", 0, NULL);
    return g_key_file_load_from_data(file, lines, strlen(lines), G_KEY_FILE_NONE, error);
}

void config_load(Config *config)
{
    *config = (Config){
        .keymap = keymap_new(), .mouse = true, .mistakes = g_ptr_array_new_with_free_func(g_free)};
    memcpy(config->looks, LOOKS, sizeof LOOKS);
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "classview", "config", NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!read_file(file, path, &error)) {
        if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            g_ptr_array_add(config->mistakes,
                            g_strdup_printf("%s: not used: %s", path, error->message));
        return;
    }
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        apply_group(config, file, path, *group);
    if (keymap_key(config->keymap, REQUEST_QUIT, 0) == K_NONE) {
        keymap_bind(config->keymap, CONTROL('C'), REQUEST_QUIT);
        g_ptr_array_add(
            config->mistakes,
            g_strdup_printf("%s: [keys] quit: it has no key left, so Ctrl-C quits", path));
    }
}

void config_clear(Config *config)
{
    keymap_free(config->keymap);
    g_ptr_array_unref(config->mistakes);
}
