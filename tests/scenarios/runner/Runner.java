import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;

/** Prints what each named scenario throws on the new library. All must run on the old one. */
public class Runner {
    public static void main(String[] names) throws Exception {
        ClassLoader before = loader("old"), after = loader("new");
        for (String name : names) {
            String control = outcome(before, name);
            System.out.println(
                name + " " + (control.equals("ok") ? outcome(after, name) : "old:" + control));
        }
    }

    static ClassLoader loader(String library) throws Exception {
        URL[] path = {new File("app").toURI().toURL(), new File(library).toURI().toURL()};
        return new URLClassLoader(path);
    }

    static String outcome(ClassLoader loader, String name) throws Exception {
        try {
            loader.loadClass(name + ".app.Main").getMethod("run").invoke(null);
            return "ok";
        } catch (InvocationTargetException thrown) {
            return thrown.getCause().getClass().getSimpleName();
        } catch (LinkageError thrown) {
            return thrown.getClass().getSimpleName();
        }
    }
}
