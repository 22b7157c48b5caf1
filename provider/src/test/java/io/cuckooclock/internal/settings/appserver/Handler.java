package io.cuckooclock.internal.settings.appserver;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/** An application server's own URL scheme for local files. The JDK finds it by its package. */
public final class Handler extends URLStreamHandler {
  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    return URI.create("file:" + url.getPath()).toURL().openConnection();
  }
}
