package dev.mortise.scripted.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.CRC32;

/** Writes the binary frames of AWS's event streams. */
final class AwsEventFrames {
    private static final byte STRING = 7;

    private AwsEventFrames() {}

    /** Two lengths and their checksum, the headers, the payload, and a checksum of all that. */
    static byte[] of(Map<String, String> headers, String payload) {
        var written = new ByteArrayOutputStream();
        headers.forEach((name, value) -> written.writeBytes(ByteBuffer.allocate(4 + name.length() + value.length())
                .put((byte) name.length())
                .put(name.getBytes(UTF_8))
                .put(STRING)
                .putShort((short) value.length())
                .put(value.getBytes(UTF_8))
                .array()));
        byte[] body = payload.getBytes(UTF_8);
        ByteBuffer frame = ByteBuffer.allocate(16 + written.size() + body.length);
        frame.putInt(frame.capacity()).putInt(written.size());
        frame.putInt(checksum(frame)).put(written.toByteArray()).put(body);
        return frame.putInt(checksum(frame)).array();
    }

    private static int checksum(ByteBuffer frame) {
        var crc = new CRC32();
        crc.update(frame.duplicate().flip());
        return (int) crc.getValue();
    }
}
