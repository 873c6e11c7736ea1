package dev.mortise.core.step.extension;

import dev.mortise.api.ModelOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.StoredFile;
import dev.mortise.api.ToolChoice;
import dev.mortise.core.json.Digests;
import java.util.List;
import java.util.stream.Stream;

/** A short name for a request to a model, under which its reply is recorded. It is stored, so it must not change, and nor must the {@code toString} of the types in it. */
public final class RequestDigest {
    private RequestDigest() {}

    /** The same for two requests only if they ask a model the same. The ids of messages and calls are left out. */
    public static String of(String model, ModelRequest request) {
        var content = new StringBuilder(
                List.of(model, request.instructions(), request.messages(), request.tools(), request.outputSchema())
                        .toString());
        request.messages().stream()
                .flatMap(message -> message.parts().stream())
                .flatMap(RequestDigest::unprinted)
                .forEach(content::append);
        request.tools().forEach(tool -> content.append(List.of(tool.description(), tool.schema())));
        ModelOptions options = request.options();
        if (!options.equals(ModelOptions.DEFAULTS) || !request.toolChoice().equals(ToolChoice.AUTO)) {
            content.append(List.of(
                    request.toolChoice(),
                    options.temperature(),
                    options.topP(),
                    options.maxOutputTokens(),
                    options.stopSequences()));
        }
        return Digests.of(content.toString());
    }

    /** What a part's text leaves out. */
    private static Stream<List<String>> unprinted(Part part) {
        if (part instanceof Part.Media media) {
            return Stream.of(
                    List.of(media.name(), media.file().map(StoredFile::id).orElseGet(() -> Digests.of(media.url()))));
        } else if (part instanceof Part.Result result) {
            return result.result().media().stream().flatMap(RequestDigest::unprinted);
        }
        return part instanceof Part.Opaque opaque ? Stream.of(List.of(Digests.of(opaque.data()))) : Stream.empty();
    }
}
