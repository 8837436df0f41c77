import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Rename IN OUT OLD NEW: renames a class and those nested in it, throughout a jar, with ASM. */
public class Rename {
    public static void main(String[] args) throws Exception {
        String old = args[2].replace('.', '/'), nested = old + "$", fresh = args[3].replace('.', '/');
        Remapper remapper = new Remapper() {
            @Override
            public String map(String name) {
                boolean moves = name.equals(old) || name.startsWith(nested);
                return moves ? fresh + name.substring(old.length()) : name;
            }
        };
        try (ZipFile in = new ZipFile(args[0]);
             var out = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(args[1])))) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                String name = entry.getName();
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                if (name.endsWith(".class")) {
                    ClassWriter writer = new ClassWriter(0);
                    new ClassReader(bytes).accept(new ClassRemapper(writer, remapper), 0);
                    bytes = writer.toByteArray();
                    name = remapper.map(name.substring(0, name.length() - 6)) + ".class";
                }
                out.putNextEntry(new ZipEntry(name));
                out.write(bytes);
            }
        }
    }
}
