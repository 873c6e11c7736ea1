package dev.mortise.models.common.repair.rules;

import dev.mortise.api.ModelRequest;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The list of all rules, which propose repairs for a rejected request. */
public final class RepairRules {
    /** For a protocol that has no stop sequences. */
    public static final Repair STOP_AFTERWARDS = MissingFeatureRepairs.STOP_AFTERWARDS;

    /** For a service that takes a cache mark only on a block. */
    public static final Repair CACHE_MARK_ON_BLOCK = CacheMarkRepairs.ON_BLOCK;

    /** For a protocol that cannot forbid calls, nor hold earlier ones unless it offers tools. */
    public static final Repair CALLS_AS_TEXT = MissingFeatureRepairs.CALLS_AS_TEXT;

    private RepairRules() {}

    /**
     * Those that lose least come first, since a complaint about two things is mended by giving up either.
     *
     * @param acceptedFileForm whether the model is known to read files of one of the {@linkplain #fileFormsIn forms}
     */
    public static Stream<Repair> candidates(RejectedRequest rejected, Predicate<String> acceptedFileForm) {
        var attachments = new AttachmentRepairs(rejected, acceptedFileForm);
        List<Function<RejectedRequest, Stream<Repair>>> rules = rejected.isAboutTheRequest()
                ? List.of(
                        CallIdRepairs::repairs,
                        RoleRepairs::repairs,
                        MessageFieldRepairs::repairs,
                        ToolSchemaRepairs::repairs,
                        CacheMarkRepairs::repairs,
                        ParameterRepairs::repairs,
                        MissingFeatureRepairs::repairs,
                        ThinkingRepairs::repairs)
                : List.of(BadReplyRepairs::repairs);
        return Stream.of(
                        attachments.named(),
                        rules.stream().flatMap(rule -> rule.apply(rejected)),
                        attachments.suspected())
                .flatMap(repairs -> repairs);
    }

    /** Each file's type, and whether it travels by URL. */
    public static Stream<String> fileFormsIn(ModelRequest request) {
        return AttachmentRepairs.in(request.messages()).stream().map(AttachmentRepairs::formOf);
    }
}
