package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.Objects;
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

        private Media(String mediaType, String url, String name) {
            this.mediaType = requireNonNull(mediaType, "mediaType");
            this.url = requireNonNull(url, "url");
            this.name = requireNonNull(name, "name");
        }

        public Media withName(String fileName) {
            return new Media(mediaType, url, fileName);
        }

        public String mediaType() {
            return mediaType;
        }

        /** Where the content is: a base64 {@code data:} URL if it was given as bytes. */
        public String url() {
            return url;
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
                    && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return Objects.hash(mediaType, url, name);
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
