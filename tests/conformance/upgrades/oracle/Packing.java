package oracle;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.*;

/** What a build can do to a library after javac. */
enum Packing {
    PLAIN, OLD_ON_CLASS_PATH, MOVED_TO_A_LIBRARY, WRONG_PATH, BOOT_LAYOUT, JAR_IN_JAR, SPOILED_MANIFEST,
    MULTI_RELEASE_LOST, MULTI_RELEASE_GAINED, BRIDGE_STRIPPED;

    private static final String MANIFEST = "META-INF/MANIFEST.MF", VARIANTS = "META-INF/versions/11/";

    /** Changes the entries of the two jars, and fills those of a third on the class path. */
    void apply(Map<String, byte[]> old, Map<String, byte[]> next, Map<String, byte[]> library, Random random)
            throws IOException {
        Map<String, byte[]> before = new TreeMap<>(old), after = new TreeMap<>(next);
        String one = List.copyOf(after.keySet()).get(random.nextInt(after.size()));
        switch (this) {
            case PLAIN, OLD_ON_CLASS_PATH -> {}
            case MOVED_TO_A_LIBRARY -> library.put(one, next.remove(one));
            case WRONG_PATH -> next.put("shaded/" + one, next.remove(one));
            case BOOT_LAYOUT -> after.forEach((path, bytes) -> next.put("BOOT-INF/classes/" + path, next.remove(path)));
            case JAR_IN_JAR -> {
                next.clear();
                next.put("lib/inner.jar", zip(after));
            }
            case SPOILED_MANIFEST -> next.put(MANIFEST, text("Manifest-Version: 1.0\nno header\n"));
            case MULTI_RELEASE_LOST -> {
                for (var jar : List.of(old, next)) {
                    jar.clear();
                    jar.putAll(after);
                    before.forEach((path, bytes) -> jar.put(VARIANTS + path, bytes));
                    jar.put(MANIFEST, text("Multi-Release: " + (jar == old) + "\n"));
                }
            }
            case MULTI_RELEASE_GAINED -> {
                for (var jar : List.of(old, next)) {
                    jar.clear();
                    jar.putAll(before);
                    after.forEach((path, bytes) -> jar.put(VARIANTS + path, bytes));
                    jar.put(MANIFEST, text("Multi-Release: " + (jar == next) + "\n"));
                }
            }
            case BRIDGE_STRIPPED -> next.replaceAll((path, bytes) -> withoutFirstBridge(bytes));
        }
    }

    private static byte[] text(String text) { return text.getBytes(StandardCharsets.UTF_8); }

    static byte[] zip(Map<String, byte[]> entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (var entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static void skip(ByteBuffer in, int count) { in.position(in.position() + count); }

    private static void skipMember(ByteBuffer in) {
        skip(in, 6);
        for (int left = in.getChar(); left > 0; left--) {
            skip(in, 2);
            skip(in, in.getInt());
        }
    }

    /** JVMS 4.1. These classes have no long or double in their pools. */
    private static byte[] withoutFirstBridge(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes.clone()).position(8);
        for (int left = in.getChar() - 1; left > 0; left--)
            skip(in, switch (in.get()) { case 1 -> in.getChar(); case 7, 8, 16 -> 2; case 15 -> 3; default -> 4; });
        skip(in, 6);
        skip(in, 2 * in.getChar());
        for (int left = in.getChar(); left > 0; left--) skipMember(in);
        int table = in.position(), count = in.getChar();
        for (int i = 0; i < count; i++) {
            int start = in.position();
            skipMember(in);
            if ((in.getChar(start) & 0x40) == 0) continue;
            in.putChar(table, (char) (count - 1));
            return ByteBuffer.allocate(start + in.remaining()).put(in.array(), 0, start).put(in).array();
        }
        return bytes;
    }
}
