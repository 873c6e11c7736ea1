package dev.mortise.models.bedrock;

import dev.mortise.models.common.message.Attachment;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;

/** Writes the images and files of one request. */
final class BedrockMediaWriter {
    private static final int NAME_LENGTH = 100;
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";
    private static final Map<String, String> DOCUMENTS = Map.of(
            "application/pdf",
            "pdf",
            "application/msword",
            "doc",
            "application/vnd.ms-excel",
            "xls",
            OFFICE + "wordprocessingml.document",
            "docx",
            OFFICE + "spreadsheetml.sheet",
            "xlsx");

    private final Set<String> names = new HashSet<>();

    /** Bedrock fetches only from S3, and would do that with this server's rights, whoever sent the URL. */
    ContentBlock of(Attachment attachment) {
        return attachment
                .bytes()
                .map(bytes -> of(attachment, SdkBytes.fromByteArrayUnsafe(bytes)))
                .orElseGet(() -> ContentBlock.fromText(
                        attachment.damage().orElseGet(() -> attachment.notice("you cannot fetch its URL"))));
    }

    private ContentBlock of(Attachment attachment, SdkBytes bytes) {
        String type = attachment.type();
        String format =
                type.replaceFirst(".*/(x-)?", "").replace("quicktime", "mov").replace("matroska", "mkv");
        if (type.matches("image/(png|jpeg|gif|webp)")) {
            return ContentBlock.fromImage(image -> image.format(format).source(source -> source.bytes(bytes)));
        } else if (type.startsWith("video/") && format.matches("mkv|mov|mp4|webm|flv|mpeg")) {
            return ContentBlock.fromVideo(video -> video.format(format).source(source -> source.bytes(bytes)));
        } else if (type.startsWith("audio/") && format.matches("mp3|mpeg|opus|wav|aac|flac|mp4|ogg|m4a|webm")) {
            return ContentBlock.fromAudio(audio -> audio.format(format).source(source -> source.bytes(bytes)));
        } else if (DOCUMENTS.containsKey(type)) {
            return ContentBlock.fromDocument(document -> document.format(DOCUMENTS.get(type))
                    .name(freeName(attachment.name()))
                    .source(source -> source.bytes(bytes)));
        }
        return ContentBlock.fromText(attachment.notice());
    }

    /** A document's name is unique in its request, and has only a few signs and single spaces. */
    private String freeName(String given) {
        String plain = given.replaceAll("[^A-Za-z0-9()\\[\\]-]+", " ");
        String stem = plain.substring(0, Math.min(plain.length(), NAME_LENGTH)).strip();
        String name = stem.isEmpty() ? "file" : stem;
        for (int number = 2; !names.add(name); number++) {
            name = (stem + " (" + number + ")").strip();
        }
        return name;
    }
}
