package dev.mortise.jakarta.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.jakarta.server.DeploymentProblem;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads a module's SQL script as UTF-8, with or without a byte order mark. */
public final class ScriptText {
    private ScriptText() {}

    /** @param path how a message names the file */
    public static String read(String path, URL file) {
        try (InputStream content = file.openStream()) {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(content.readAllBytes()))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new DeploymentProblem(path + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw DeploymentProblem.of(path + " cannot be read", e);
        }
    }
}
