/* A JDK's lib/modules. After a header come two hash tables, which are not needed here, a run of
 * locations, a table of strings, and the resources. A location is a list of numbered attributes. */
#include "input/image/image.h"

#include "base/error.h"
#include "input/limits.h"

#include <string.h>

enum { HEADER_SIZE = 28, SUPPORTED_MAJOR = 1, TABLE_ROW_BYTES = 8 };
/* Real names take about the size of the index. More can only be one string used over and over. */
enum { MOST_NAME_BYTES_PER_INDEX_BYTE = 32, NAME_CHUNK_BYTES = 256 << 10 };

/* The header's four-byte words. */
enum { WORD_VERSION = 1, WORD_TABLE_LENGTH = 4, WORD_LOCATIONS_SIZE, WORD_STRINGS_SIZE };

enum {
    LOCATION_END,
    LOCATION_MODULE,
    LOCATION_PARENT,
    LOCATION_BASE,
    LOCATION_EXTENSION,
    LOCATION_OFFSET,
    LOCATION_PACKED_SIZE, /* 0 if it is not compressed */
    LOCATION_SIZE,
    LOCATION_KNOWN,
};

typedef struct {
    uint64_t values[LOCATION_KNOWN];
} Location;

typedef struct {
    Buffer index; /* the locations, then the strings, then a word of zeros */
    size_t locations_size;
    ImageTables tables;
    uint64_t resources_start;
    GStringChunk *names;
} Image;

/* Returns where the next location starts, or 0 if this one overruns. Attributes that a later
 * version adds are passed over. */
static size_t read_location(const Image *self, size_t at, Location *location)
{
    *location = (Location){0};
    while (at < self->locations_size) {
        unsigned kind = self->index.data[at] >> 3;
        unsigned width = (self->index.data[at++] & 7U) + 1;
        if (kind == LOCATION_END)
            return at;
        if (width > self->locations_size - at)
            break;
        uint64_t word = 0;
        memcpy(&word, self->index.data + at, sizeof word);
        if (kind < LOCATION_KNOWN)
            location->values[kind] = GUINT64_FROM_BE(word) >> (64 - 8 * width);
        at += width;
    }
    return 0;
}

/* An entry's place in the file, and whether it is compressed. */
typedef struct {
    uint64_t start, size;
    bool packed;
} Stored;

static bool find_stored(const Entry *entry, Stored *stored, GError **error)
{
    const Image *self = entry->container->state;
    const Blob *blob = entry->container->blob;
    Location location;
    read_location(self, entry->index, &location);
    uint64_t packed_size = location.values[LOCATION_PACKED_SIZE];
    uint64_t offset = location.values[LOCATION_OFFSET];
    *stored = (Stored){self->resources_start + offset, packed_size ? packed_size : entry->size,
                       packed_size != 0};
    return blob_check_range(blob, offset, 0, error) &&
           blob_check_range(blob, stored->start, stored->size, error);
}

static bool load_resource(const Load *load, Reader *reader, GError **error)
{
    const Container *container = load->entry->container;
    const Image *self = container->state;
    Stored stored;
    return find_stored(load->entry, &stored, error) && load_check_size(load, stored.size, error) &&
           blob_read_into(container->blob, stored.start, stored.size, &reader->bytes, error) &&
           (!stored.packed || image_unpack(&self->tables, load, reader, error));
}

static Blob *open_resource(const Entry *entry, GError **error)
{
    Stored stored;
    if (!find_stored(entry, &stored, error))
        return NULL;
    if (!stored.packed)
        return blob_new_slice(entry->container->blob, stored.start, stored.size);
    g_auto(Reader) reader = {0};
    if (!load_resource(&(Load){.entry = entry}, &reader, error))
        return NULL;
    g_autoptr(GBytes) bytes = buffer_steal(&reader.bytes);
    return blob_new_bytes(bytes);
}

static void free_image(void *state)
{
    Image *self = state;
    buffer_clear(&self->index);
    g_string_chunk_free(self->names);
    g_free(self);
}

static bool fail_index(GError **error, const char *cause)
{
    return fail(error, FAIL_FORMAT, "damaged JDK image: %s", cause);
}

static bool read_index(Image *self, const Blob *blob, GError **error)
{
    uint8_t header[HEADER_SIZE];
    if (!blob_read(blob, 0, header, sizeof header, error))
        return false;
    self->tables.big_endian = header[0] == 0xCA;
    uint64_t words[HEADER_SIZE / 4];
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = number_at(header + (i * 4), 4, self->tables.big_endian);
    unsigned major = (unsigned)(words[WORD_VERSION] >> 16);
    if (major != SUPPORTED_MAJOR)
        return fail(error, FAIL_UNSUPPORTED,
                    "a JDK image of version %u.%u; only version %d.x can be read", major,
                    (unsigned)(words[WORD_VERSION] & 0xFFFF), SUPPORTED_MAJOR);

    uint64_t start = HEADER_SIZE + (words[WORD_TABLE_LENGTH] * TABLE_ROW_BYTES);
    uint64_t size = words[WORD_LOCATIONS_SIZE] + words[WORD_STRINGS_SIZE];
    if (!check_size(size, LIMIT_IMAGE_INDEX_BYTES, "a JDK image's index", error) ||
        !buffer_reserve(&self->index, MIN(size, blob_size(blob)) + sizeof(uint64_t), error) ||
        !blob_read_into(blob, start, size, &self->index, error))
        return false;
    memset(self->index.data + size, 0, sizeof(uint64_t));
    self->locations_size = words[WORD_LOCATIONS_SIZE];
    self->tables.strings = (const char *)self->index.data + self->locations_size;
    self->tables.strings_size = words[WORD_STRINGS_SIZE];
    self->resources_start = start + size;
    return true;
}

/* Spells "module/parent/base.extension"; leaves `name` empty for the image's own folder records. */
static bool spell_name(const Image *self, const Location *location, Buffer *name, GError **error)
{
    static const char separators[] = {
        [LOCATION_PARENT] = '/', [LOCATION_BASE] = '/', [LOCATION_EXTENSION] = '.'};
    for (unsigned kind = LOCATION_MODULE; kind <= LOCATION_EXTENSION; kind++) {
        const char *part = image_string(&self->tables, location->values[kind]);
        if (!part)
            return fail_index(error, "a name lies outside the table of strings");
        if (kind == LOCATION_MODULE &&
            (!*part || strcmp(part, "modules") == 0 || strcmp(part, "packages") == 0))
            return true;
        size_t length = strlen(part);
        if (!buffer_reserve(name, length + 1, error))
            return false;
        if (separators[kind] && (length > 0 || kind == LOCATION_BASE))
            name->data[name->size++] = (uint8_t)separators[kind];
        memcpy(name->data + name->size, part, length);
        name->size += length;
    }
    return true;
}

typedef struct {
    uint64_t offset;
    uint32_t entry;
} Place;

static bool list_resources(const Image *self, Container *container, GArray *entries, GArray *places,
                           GError **error)
{
    g_auto(Buffer) name = {0};
    uint64_t budget =
        MIN((uint64_t)self->index.size * MOST_NAME_BYTES_PER_INDEX_BYTE, LIMIT_IMAGE_INDEX_BYTES);
    for (size_t at = 0, next = 0; at < self->locations_size; at = next) {
        Location location;
        next = read_location(self, at, &location);
        if (!next)
            return fail_index(error, "a location runs past the end of the index");
        name.size = 0;
        if (location.values[LOCATION_MODULE] && !spell_name(self, &location, &name, error))
            return false;
        if (name.size == 0)
            continue;
        if (name.size > budget)
            return fail_index(error, "its names are out of all proportion to its index");
        budget -= name.size;
        const Place place = {location.values[LOCATION_OFFSET], entries->len};
        const Entry entry = {
            container, g_string_chunk_insert_len(self->names, (char *)name.data, (gssize)name.size),
            location.values[LOCATION_SIZE], (uint32_t)at};
        g_array_append_val(places, place);
        g_array_append_val(entries, entry);
    }
    return true;
}

/* A radix sort, as comparing would be a third of the time that opening takes. */
static void sort_places(Place *places, uint32_t count)
{
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++)
        bits |= places[i].offset;
    for (unsigned shift = 0; shift < 64 && bits >> shift; shift += DIGIT_BITS) {
        g_autofree Place *before = g_memdup2(places, count * sizeof *places);
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(before[i].offset >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            places[starts[(before[i].offset >> shift) % DIGITS]++] = before[i];
    }
}

bool image_start(Container *container, GError **error)
{
    static const Backend backend = {
        .open = open_resource, .load = load_resource, .free = free_image};
    Image *self = g_new0(Image, 1);
    self->names = g_string_chunk_new(NAME_CHUNK_BYTES);
    container->backend = &backend;
    container->state = self;
    container->kind = CONTAINER_IMAGE;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (!read_index(self, container->blob, error) ||
        !list_resources(self, container, entries, places, error))
        return false;
    /* Locations come in hash order; the resources themselves lie by module and name. */
    sort_places((void *)places->data, places->len);
    container->entries = g_new(Entry, places->len);
    for (; container->count < places->len; container->count++)
        container->entries[container->count] =
            g_array_index(entries, Entry, g_array_index(places, Place, container->count).entry);
    return true;
}
