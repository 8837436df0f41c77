import java.io.FileOutputStream;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reshuffle IN OUT [edit]: copies a jar, with each class's members reversed and its pool built anew.
 * With "edit" it also puts a nop in the middle of every seventh body, and prints those methods.
 */
public class Reshuffle {
    static int bodies;

    public static void main(String[] args) throws Exception {
        try (ZipFile in = new ZipFile(args[0]);
             ZipOutputStream out = new ZipOutputStream(new FileOutputStream(args[1]))) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                out.putNextEntry(new ZipEntry(entry.getName()));
                // ASM would leave stale pool indexes in the JDK's own module attributes.
                String name = entry.getName();
                boolean isPlain = name.endsWith(".class") && !name.endsWith("module-info.class");
                out.write(isPlain ? rewrite(bytes, args.length > 2) : bytes);
            }
        }
    }

    static byte[] rewrite(byte[] bytes, boolean edit) {
        // ASM refuses versions newer than itself, though it can read them.
        byte major = bytes[7];
        bytes[7] = (byte) Math.min(major, 61);
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, 0);
        Collections.reverse(node.fields);
        Collections.reverse(node.methods);
        for (MethodNode method : node.methods) {
            int size = method.instructions.size();
            if (!edit || size == 0 || size > 5000 || method.name.startsWith("lambda$") || ++bodies % 7 != 0)
                continue;
            var place = method.instructions.get(size / 2);
            while (place.getOpcode() < 0 && place.getPrevious() != null)
                place = place.getPrevious();
            if (place.getOpcode() == Opcodes.NEW)
                method.instructions.insert(place, new InsnNode(Opcodes.NOP));
            else
                method.instructions.insertBefore(place, new InsnNode(Opcodes.NOP));
            System.out.println(node.name.replace('/', '.') + " " + method.name + method.desc + " -0 +1");
        }
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        byte[] result = writer.toByteArray();
        result[7] = major;
        return result;
    }
}
