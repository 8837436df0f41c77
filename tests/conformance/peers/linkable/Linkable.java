import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Linkable verdicts JAR: prints for each class of the jar whether this JVM links it.
 *
 * <p>Linkable patches JAR: splits a jar of the JDK's classes into one for each module, and prints
 * the options that put them in the place of the JDK's own.
 */
public class Linkable {
    static final Map<String, Module> MODULES = new HashMap<>();

    public static void main(String[] args) throws Exception {
        for (Module module : ModuleLayer.boot().modules())
            module.getPackages().forEach(name -> MODULES.put(name, module));
        Map<Module, ZipOutputStream> patches = new HashMap<>();
        try (ZipFile jar = new ZipFile(args[1])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String path = entry.getName();
                if (!path.endsWith(".class") || path.contains("-"))
                    continue;
                String name = path.substring(0, path.length() - 6).replace('/', '.');
                Module module = MODULES.get(name.substring(0, Math.max(name.lastIndexOf('.'), 0)));
                if (args[0].equals("verdicts")) {
                    System.out.println(name + " " + verdict(module, name));
                } else if (module != null) {
                    if (!patches.containsKey(module))
                        patches.put(module, newPatch(module.getName()));
                    patches.get(module).putNextEntry(new ZipEntry(path));
                    jar.getInputStream(entry).transferTo(patches.get(module));
                }
            }
        }
        for (ZipOutputStream patch : patches.values())
            patch.close();
    }

    static ZipOutputStream newPatch(String module) throws Exception {
        System.out.println("--patch-module=" + module + "=" + module + ".jar");
        var out = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(module + ".jar")));
        out.setLevel(0);
        return out;
    }

    /** Asking for its members makes the JVM link, and so verify, a class. */
    static String verdict(Module module, String name) {
        try {
            ClassLoader loader = (module != null ? module : Linkable.class.getModule()).getClassLoader();
            Class.forName(name, false, loader).getDeclaredConstructors();
            return "links";
        } catch (LinkageError | ClassNotFoundException | SecurityException failure) {
            return failure.getClass().getSimpleName();
        }
    }
}
