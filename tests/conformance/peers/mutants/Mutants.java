import java.io.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.*;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;

/**
 * Mutants SEED COUNT OUT.jar JAR...: writes changed copies of classes that link as they are. Each
 * has a name of its own, in its old package, so that none depends on another. The comment of its
 * entry says what was done.
 */
public class Mutants {
    static final int[] VERSIONS = {45 | 3 << 16, 46, 48, 49, 49, 50, 50, 51, 52, 53, 55, 61};
    static final int LARGEST_CLASS = 12_000;

    static Random random;
    static String change;

    public static void main(String[] arguments) throws Exception {
        random = new Random(Long.parseLong(arguments[0]));
        String[] jars = Arrays.copyOfRange(arguments, 3, arguments.length);
        ClassLoader loader = Verdicts.loaderOf(jars);
        List<String> names = new ArrayList<>();
        for (String jar : jars) names.addAll(Verdicts.classNames(jar));
        try (ZipOutputStream out = new ZipOutputStream(
                 new BufferedOutputStream(new FileOutputStream(arguments[2])))) {
            out.setLevel(1);
            for (int made = 0; made < Integer.parseInt(arguments[1]);) {
                String name = pick(names), copy = name + "_" + made;
                byte[] bytes = loader.getResourceAsStream(name + ".class").readAllBytes();
                if (bytes.length > LARGEST_CLASS || !Verdicts.isSound(name, loader)) continue;
                try {
                    bytes = mutate(rename(bytes, name, copy));
                } catch (RuntimeException | AssertionError doesNotApply) {
                    continue;
                }
                ZipEntry entry = new ZipEntry(copy + ".class");
                entry.setComment(change);
                out.putNextEntry(entry);
                out.write(bytes);
                made++;
            }
        }
    }

    static <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    static byte[] rename(byte[] bytes, String from, String to) throws IOException {
        ClassReader reader = new ClassReader(bytes);
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(all);
        int copied = 0;
        for (int i = 1; i < reader.getItemCount(); i++) {
            int at = reader.getItem(i);
            if (at == 0 || bytes[at - 1] != 1) continue;
            int length = reader.readUnsignedShort(at);
            String text = new String(bytes, at + 2, length, StandardCharsets.ISO_8859_1);
            text = text.equals(from) ? to : text.replace("L" + from + ";", "L" + to + ";");
            out.write(bytes, copied, at - copied);
            out.writeShort(text.length());
            out.writeBytes(text);
            copied = at + 2 + length;
        }
        out.write(bytes, copied, bytes.length - copied);
        return all.toByteArray();
    }

    static byte[] mutate(byte[] bytes) {
        if (random.nextInt(3) == 0) {
            int version = VERSIONS[random.nextInt(VERSIONS.length)];
            ByteBuffer.wrap(bytes).putInt(4, version);
        }
        change = "version " + bytes[7] + ", ";
        return random.nextBoolean() ? changeByte(bytes) : changeStructure(bytes);
    }

    /** Most of a class is the text in its pool, so what follows that gets more than its share. */
    static byte[] changeByte(byte[] bytes) {
        int from = random.nextInt(3) == 0 ? 0 : new ClassReader(bytes).header;
        int at = from + random.nextInt(bytes.length - from), old = bytes[at] & 0xFF;
        bytes[at] = (byte) switch (random.nextInt(5)) {
            case 0 -> old ^ 1 << random.nextInt(8);
            case 1 -> old + (random.nextBoolean() ? 1 : -1);
            case 2 -> "\0./;[<>()LV$-".charAt(random.nextInt(13));
            default -> random.nextInt(256);
        };
        change += String.format("byte 0x%X from %02X to %02X", at, old, bytes[at]);
        return bytes;
    }

    static byte[] changeStructure(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        if (random.nextInt(4) == 0) Changes.toDeclarations(type);
        else Changes.toCode(type, pick(type.methods));
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
