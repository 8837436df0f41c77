import java.io.*;
import java.lang.classfile.*;
import java.net.*;
import java.util.zip.*;

/** Verifies every class of a jar with the JDK's class-file API, on all cores. */
public class VerifyAll {
    public static void main(String[] arguments) throws IOException {
        ClassLoader loader = new URLClassLoader(new URL[] {new File(arguments[0]).toURI().toURL()});
        ClassFile api = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
            ClassHierarchyResolver.ofResourceParsing(loader)
                .cached(java.util.concurrent.ConcurrentHashMap::new)));
        try (ZipFile zip = new ZipFile(arguments[0])) {
            System.out.println(zip.stream().filter(entry -> entry.getName().endsWith(".class"))
                .toList().parallelStream().mapToInt(entry -> api.verify(read(zip, entry)).size()).sum());
        }
    }

    static byte[] read(ZipFile zip, ZipEntry entry) {
        try (InputStream in = zip.getInputStream(entry)) {
            return in.readAllBytes();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
