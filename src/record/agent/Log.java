package classview;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;

/**
 * The events of a run, as log_format.h describes them. The file is mapped, so that it is whole
 * however the JVM ends. An event's head is written last, so that half of one is never read.
 */
final class Log {
    static final int STEP = 1, ENTER = 2, WORD = 3, WIDE = 4, CAUGHT = 5, UNWOUND = 6, TEXT = 7,
        OBJECT = 8, ELEMENT = 9, OUTPUT = 10, LOADED = 11, SKIPPED = 12, FIELD = 13, RETURNED = 14,
        THREW = 15, FAILED = 16, LIMIT = 17;

    private static LongBuffer words;
    private static int next, room;

    static void open(File path, long size) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            words = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, size)
                .order(ByteOrder.nativeOrder()).asLongBuffer();
        }
        room = words.capacity() - 8;
    }

    static void clear() {
        words.put(next = 0, 0);
    }

    static void add(int tag, int small, int operand) {
        commit(tag, small, operand, 0);
    }

    static void add(int tag, int small, int operand, long first) {
        words.put(next + 1, first);
        commit(tag, small, operand, 1);
    }

    static void add(int tag, int small, int operand, long first, long second) {
        words.put(next + 1, first);
        words.put(next + 2, second);
        commit(tag, small, operand, 2);
    }

    static void text(String text, int most) {
        int length = text.length() < most ? text.length() : most, count = (length + 3) / 4;
        if (next + count >= room)
            stop();
        for (int i = 0; i < count; i++) {
            long word = 0;
            for (int k = 0; k < 4 && 4 * i + k < length; k++)
                word |= (long) text.charAt(4 * i + k) << 16 * k;
            words.put(next + 1 + i, word);
        }
        commit(TEXT, length < text.length() ? 1 : 0, length, count);
    }

    static void stop() {
        words.put(next, (long) LIMIT << 56);
        Runtime.getRuntime().halt(0);
    }

    private static void commit(int tag, int small, int operand, int count) {
        if (next >= room)
            stop();
        words.put(next + 1 + count, 0);
        words.put(next, (long) tag << 56 | (long) small << 32 | operand & 0xFFFFFFFFL);
        next += 1 + count;
    }
}
