package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A piece of a {@link Message}: one of the classes here, or a {@link ToolCall}. More kinds may be added. */
public interface Part {
    static Text text(String text) {
        return new Text(text);
    }

    /** An image or a file, by its bytes. */
    static Media media(String mediaType, byte[] content) {
        return new Media(
                mediaType,
                "data:" + mediaType + ";base64," + Base64.getEncoder().encodeToString(content),
                "");
    }

    /** An image or a file, by a {@code data:} URL or one that the provider fetches. */
    static Media media(String mediaType, String url) {
        return new Media(mediaType, url, "");
    }

    /** A file that has been {@linkplain Runs#upload uploaded}, as a run's input. */
    static Media file(StoredFile file) {
        return file(file, () -> {
            throw new IllegalStateException("Outside a step, read a stored file with Runs.open");
        });
    }

    /** For the platform: a stored file whose content is read on demand. */
    static Media file(StoredFile file, Supplier<InputStream> content) {
        return new Media(file.mediaType(), "", file.name(), file, content);
    }

    /** What a call returned. */
    static Result result(String callId, String tool, ToolResult result) {
        return new Result(callId, tool, result);
    }

    /** Data that only its provider understands, such as reasoning. */
    static Opaque opaque(String provider, String data) {
        return new Opaque(provider, data);
    }

    /** Plain text. */
    final class Text implements Part {
        private final String text;

        private Text(String text) {
            this.text = requireNonNull(text, "text");
        }

        public String text() {
            return text;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Text that && text.equals(that.text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** An image or a file. */
    final class Media implements Part {
        private final String mediaType;
        private final String url;
        private final String name;

        private final @Nullable StoredFile file;
        private final @Nullable Supplier<InputStream> content;

        private Media(String mediaType, String url, String name) {
            this(mediaType, url, name, null, null);
        }

        private Media(
                String mediaType,
                String url,
                String name,
                @Nullable StoredFile file,
                @Nullable Supplier<InputStream> content) {
            this.file = file;
            this.content = content;
            this.mediaType = requireNonNull(mediaType, "mediaType");
            this.url = requireNonNull(url, "url");
            this.name = requireNonNull(name, "name");
        }

        public Media withName(String fileName) {
            return new Media(mediaType, url, fileName, file, content);
        }

        public String mediaType() {
            return mediaType;
        }

        /** Where the content is: a base64 {@code data:} URL if it was given as bytes. That reads a stored file whole, so prefer {@link #open}. */
        public String url() {
            if (content == null) {
                return url;
            } else if (requireNonNull(file).size() > Runtime.getRuntime().maxMemory() / 16) {
                throw Failure.permanent(
                        Failure.INVALID,
                        "The file '" + name
                                + "' is larger than a sixteenth of this server's heap, so it cannot be read whole.");
            }
            try (InputStream in = content.get()) {
                return media(mediaType, in.readAllBytes()).url;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Present once the server has the content. Input and tools' results that are given as bytes are stored so. */
        public Optional<StoredFile> file() {
            return Optional.ofNullable(file);
        }

        /**
         * Reads the content, a piece at a time.
         *
         * @throws Failure if the file has been erased, or is at a URL, which Mortise does not fetch
         */
        public InputStream open() {
            if (content != null) {
                return content.get();
            }
            int comma = url.indexOf(',');
            if (!url.regionMatches(true, 0, "data:", 0, 5) || !url.regionMatches(true, comma - 7, ";base64", 0, 7)) {
                throw Failure.permanent(
                        Failure.INVALID, "That file is at a URL, and this server does not have its content.");
            }
            return new ByteArrayInputStream(Base64.getMimeDecoder().decode(url.substring(comma + 1)));
        }

        /** The file's name, or empty. */
        public String name() {
            return name;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Media that
                    && mediaType.equals(that.mediaType)
                    && url.equals(that.url)
                    && Objects.equals(file, that.file)
                    && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return Objects.hash(mediaType, url, name, file);
        }

        @Override
        public String toString() {
            return "[" + mediaType + "]";
        }
    }

    /** The result of the {@link ToolCall} whose id it names. */
    final class Result implements Part {
        private final String callId;
        private final String tool;
        private final ToolResult result;

        private Result(String callId, String tool, ToolResult result) {
            this.callId = requireNonNull(callId, "callId");
            this.tool = requireNonNull(tool, "tool");
            this.result = requireNonNull(result, "result");
        }

        public String callId() {
            return callId;
        }

        public String tool() {
            return tool;
        }

        public ToolResult result() {
            return result;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Result that
                    && callId.equals(that.callId)
                    && tool.equals(that.tool)
                    && result.equals(that.result);
        }

        @Override
        public int hashCode() {
            return Objects.hash(callId, tool, result);
        }

        @Override
        public String toString() {
            return tool + " -> " + result;
        }
    }

    /** Kept unchanged and never served to callers. A model sends back only the data that bears its own provider. */
    final class Opaque implements Part {
        private final String provider;
        private final String data;

        private Opaque(String provider, String data) {
            this.provider = requireNonNull(provider, "provider");
            this.data = requireNonNull(data, "data");
        }

        public String provider() {
            return provider;
        }

        public String data() {
            return data;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Opaque that && provider.equals(that.provider) && data.equals(that.data);
        }

        @Override
        public int hashCode() {
            return Objects.hash(provider, data);
        }

        @Override
        public String toString() {
            return "[data of " + provider + "]";
        }
    }
}
