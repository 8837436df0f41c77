package classview;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;

/** An empty System.in, which leaves a file if it is read. */
final class NoInput extends InputStream {
    private File sign;

    NoInput(File sign) {
        this.sign = sign;
    }

    @Override
    public synchronized int read() throws IOException {
        if (sign != null)
            sign.createNewFile();
        sign = null;
        return -1;
    }
}
