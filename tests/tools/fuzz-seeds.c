/* fuzz-seeds: writes small JDK images into ./image and small zips into ./zip. */
#include "support/entries.h"

int main(void)
{
    g_autoptr(GBytes) content = g_bytes_new(CLASS("a"), 5);
    write_taking("image/little", image_write(IMAGE_VERSION_1_0, false, content, false));
    write_taking("image/big", image_write(IMAGE_VERSION_1_0, true, content, false));
    write_taking("image/shared", image_with_shared_strings(IMAGE_STRING_SHARING));
    write_taking("image/zlib", image_with_zlib());

    g_autoptr(GBytes) inner = ZIP_OF({"BOOT-INF/classes/A.class", CLASS("a")});
    const ZipMember members[] = {
        {"META-INF/MANIFEST.MF", "Multi-Release: true\r\nA: b\r\n c\r\n"},
        {"META-INF/versions/9/A.class", CLASS("aaaaaaaaaaaaaaaaaaaaaaaa"), .deflate = true},
        {"stored.jar", .bytes = inner},
        {"deflated.jar", .bytes = inner, .deflate = true},
    };
    write_taking("zip/plain", zip_write((ZipLayout){0}, members, G_N_ELEMENTS(members)));
    write_taking("zip/script", zip_write((ZipLayout){"#!/bin/sh\n", .zip64 = true}, members, 2));
    return 0;
}
