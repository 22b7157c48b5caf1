package io.cuckooclock.cluster;

import io.cuckooclock.support.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stands between one node and the server, so that a test can cut them apart. */
final class Proxy implements AutoCloseable {
  /** What becomes of the node's connections. */
  enum State {
    OPEN,
    /** They are closed, so the node knows at once. */
    CUT,
    /** They stay open and lose all data, as behind a failed switch. */
    BLACK_HOLE
  }

  private final ServerSocket listener;
  private final int serverPort;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile State state = State.OPEN;

  Proxy(Server server) throws IOException {
    serverPort = server.port();
    listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    inBackground(this::accept);
  }

  String address() {
    return Server.HOST + ":" + listener.getLocalPort();
  }

  String uri() {
    return "redis://" + address();
  }

  /** A connection that has lost data cannot go on, so leaving a black hole closes it too. */
  void set(State next) throws IOException {
    state = next;
    if (next != State.BLACK_HOLE) {
      for (Socket socket : sockets) {
        socket.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    set(State.CUT);
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket node = listener.accept();
      inBackground(() -> serve(node));
    }
  }

  private void serve(Socket node) throws IOException {
    try (node;
        Socket server = new Socket(listener.getInetAddress(), serverPort)) {
      sockets.add(node);
      if (state != State.CUT) {
        inBackground(() -> relay(server, node));
        relay(node, server);
      }
    } finally {
      sockets.remove(node);
    }
  }

  private void relay(Socket from, Socket to) throws IOException {
    try (to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[8192];
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        if (state == State.OPEN) {
          to.getOutputStream().write(buffer, 0, length);
        }
      }
    }
  }

  private interface Task {
    void run() throws IOException;
  }

  private static void inBackground(Task task) {
    Thread thread =
        new Thread(
            () -> {
              try {
                task.run();
              } catch (IOException e) {
                // A closed socket is how each task ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
