package dev.mortise.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** One client's connection, which a {@link Reply} writes to. Every body is chunked. */
public final class ClientConnection {
    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;

    ClientConnection(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
        out = new BufferedOutputStream(socket.getOutputStream());
    }

    public void begin(int status, String contentType, Map<String, String> headers) throws IOException {
        var head = new StringBuilder("HTTP/1.1 " + status + " Scripted\r\nTransfer-Encoding: chunked\r\n");
        head.append("Content-Type: ").append(contentType).append("\r\n");
        headers.forEach(
                (name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
        out.write(head.append("\r\n").toString().getBytes(UTF_8));
    }

    /** Sends the bytes at once, as one chunk. An empty chunk ends the body. */
    public void write(byte[] chunk) throws IOException {
        out.write((Integer.toHexString(chunk.length) + "\r\n").getBytes(UTF_8));
        out.write(chunk);
        out.write("\r\n".getBytes(UTF_8));
        out.flush();
    }

    public void event(String data) throws IOException {
        write(("data: " + data + "\n\n").getBytes(UTF_8));
    }

    public void end() throws IOException {
        write(new byte[0]);
    }

    /** Closes the connection without ending the body. */
    public void drop() throws IOException {
        socket.close();
    }

    /**
     * Sends nothing for a while.
     *
     * @throws IOException as soon as the client hangs up
     */
    public void pause(Duration time) throws IOException {
        out.flush();
        socket.setSoTimeout((int) Math.max(1, time.toMillis()));
        try {
            throw new EOFException(in.read() < 0 ? "The client hung up" : "The client spoke out of turn");
        } catch (SocketTimeoutException stillThere) {
            socket.setSoTimeout(0);
        }
    }

    Request nextRequest() throws IOException {
        String target = line().split(" ", -1)[1];
        Map<String, String> headers = new HashMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] header = line.split(":", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[1].strip());
        }
        int length = Integer.parseInt(headers.getOrDefault("content-length", "0"));
        byte[] body = in.readNBytes(length);
        if (body.length < length) {
            throw new EOFException("The client hung up");
        }
        String text = new String(body, UTF_8);
        return new Request(target, headers, Request.parse(text), text, Instant.now());
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The client hung up");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
