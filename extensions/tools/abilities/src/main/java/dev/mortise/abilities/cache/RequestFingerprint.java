package dev.mortise.abilities.cache;

import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Message;
import dev.mortise.api.ModelOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.StepContext;
import dev.mortise.api.StoredFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Names all that a reply depends on, and who asks. Ids are left out, since they differ in every run. */
final class RequestFingerprint {
    private RequestFingerprint() {}

    static String of(ModelRequest request, StepContext context) {
        ModelOptions options = request.options();
        return digest(Stream.of(
                context.user().id(),
                digest(context.user().roles().stream()),
                digest(context.user().claims().entrySet().stream()
                        .flatMap(claim -> Stream.of(claim.getKey(), claim.getValue()))),
                context.agent(),
                digest(request.instructions().stream()),
                digest(request.messages().stream().map(RequestFingerprint::of)),
                digest(request.tools().stream()
                        .flatMap(tool -> Stream.of(tool.name(), tool.description(), tool.schema()))),
                request.toolChoice().mode(),
                request.toolChoice().tool(),
                request.outputSchema(),
                options.temperature(),
                options.topP(),
                options.maxOutputTokens(),
                digest(options.stopSequences().stream())));
    }

    private static String of(Message message) {
        return message.role() + digest(message.parts().stream().map(RequestFingerprint::of));
    }

    private static String of(Part part) {
        Stream<String> unprinted = Stream.empty();
        if (part instanceof Part.Media media) {
            unprinted = Stream.of(media.file().map(StoredFile::id).orElseGet(media::url), media.name());
        } else if (part instanceof Part.Result result) {
            unprinted = result.result().media().stream().map(RequestFingerprint::of);
        }
        return digest(Stream.of(part.getClass().getName(), part, digest(unprinted)));
    }

    /** Each value is quoted, so that no two lists read the same. */
    private static String digest(Stream<?> values) {
        return DigestUtils.sha256Hex(
                values.map(value -> Texts.quoted(value.toString())).collect(Collectors.joining()));
    }
}
