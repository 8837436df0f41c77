import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Recompute IN OUT: copies a jar with ASM, with new stack maps. IN must be on the class path. */
public class Recompute {
    public static void main(String[] args) throws Exception {
        try (ZipFile in = new ZipFile(args[0]);
             var out = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(args[1])))) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                if (entry.getName().endsWith(".class")) {
                    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
                    new ClassReader(bytes).accept(writer, ClassReader.SKIP_FRAMES);
                    bytes = writer.toByteArray();
                }
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(bytes);
            }
        }
    }
}
