package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.models.common.message.Attachment;
import dev.mortise.models.common.message.HistoryNormalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells a model of a file that it cannot take, in that file's place. A refusal seldom says which file it means, so ever
 * larger sets are left out until the request passes.
 */
final class AttachmentRepairs {
    private static final int MAX_TRIED_ALONE = 4;
    private static final String ABOUT_FILES =
            "image|\\bvision|modal|audio|video|\\bpdf|document|\\bfiles?(\\b|_)|mime|media.?type|inline.?data|attachment";
    private static final String ABOUT_THE_MODEL =
            "(this|the|selected|certain) models?\\b(?! returned)|model (does|is |can)"
                    + "|no endpoints|variant|modal|\\bvision|mmproj|only .?text";
    private static final String ABOUT_ONE_FILE = "corrupt|decod|process|pars|load|fetch|size|large|exceed|dimension"
            + "|pixel|format|valid (image|base64|file|pdf)|at most|too many|pages|animated|encrypt|password";
    private static final String TOO_MANY = "at most|too many|more than \\d+ (image|file|document)|up to \\d+ image";
    /** Nearly every model that reads files reads these, so a refusal of one is more likely about its content. */
    private static final String COMMON = "image/(png|jpeg|gif|webp)|application/pdf";

    private final RejectedRequest rejected;
    private final Predicate<String> acceptedForm;
    /** The latest first. */
    private final List<Part.Media> files;

    AttachmentRepairs(RejectedRequest rejected, Predicate<String> acceptedForm) {
        this.rejected = rejected;
        this.acceptedForm = acceptedForm;
        files = in(rejected.request().messages());
        Collections.reverse(files);
    }

    static List<Part.Media> in(List<Message> messages) {
        List<Part.Media> files = new ArrayList<>();
        messages.forEach(message -> files.addAll(message.parts(Part.Media.class)));
        return files;
    }

    /** Its type and how it travels, since a server may take a file only with the request. */
    static String formOf(Part.Media file) {
        return new Attachment(file).type() + (isInline(file) ? "" : " by URL");
    }

    /** For a complaint that speaks of files, or of a size that they make up. */
    Stream<Repair> named() {
        long size = files.stream().mapToLong(file -> file.url().length()).sum();
        if (size > 0
                && rejected.hasCode(Failure.CONTEXT_TOO_LONG)
                && (rejected.rejection().status() == 413 || rejected.mentions("payload|bytes"))
                && size > rejected.body().toString().length() / 2) {
            List<Part.Media> bySize = files.stream()
                    .sorted(Comparator.comparing(file -> -file.url().length()))
                    .toList();
            return leavingOut(Stream.of(Stream.of(answered()), eachAlone(bySize), Stream.of(files)));
        }
        if (!rejected.isAboutTheRequest() || !rejected.mentions(ABOUT_FILES)) {
            return Stream.empty();
        }
        List<Part.Media> blamed = blamed();
        if (rejected.mentions(TOO_MANY) && !blamed.isEmpty()) {
            return leavingOut(Stream.of(Stream.of(answered(), blamed.subList(1, blamed.size()), blamed)));
        }
        return Stream.concat(unreadableForms(blamed), search(blamed));
    }

    /** For a refusal that nothing else has mended. */
    Stream<Repair> suspected() {
        return rejected.hasCode(Failure.INVALID) ? search(files) : Stream.empty();
    }

    private List<Part.Media> blamed() {
        List<Part.Media> byType = files.stream()
                .filter(file -> rejected.words().contains(new Attachment(file).type()))
                .toList();
        List<Part.Media> byKind =
                files.stream().filter(file -> rejected.mentions(kindOf(file))).toList();
        // A complaint may list the types that it would take.
        return byType.isEmpty() || rejected.mentions("one of|supported (\\w+ )?(formats|types)|expected|should be")
                ? (byKind.isEmpty() ? files : byKind)
                : byType;
    }

    /** One user's damaged file must not make the model blind for all, so this needs words that leave no doubt. */
    private Stream<Repair> unreadableForms(List<Part.Media> blamed) {
        if (!rejected.mentions(RejectedRequest.UNSUPPORTED) || rejected.mentions(ABOUT_ONE_FILE)) {
            return Stream.empty();
        }
        List<String> forms = blamed.stream()
                .filter(file -> rejected.mentions(ABOUT_THE_MODEL)
                        || !new Attachment(file).type().matches(COMMON))
                .map(AttachmentRepairs::formOf)
                .distinct()
                .filter(acceptedForm.negate())
                .toList();
        Stream<List<String>> together = Stream.of(forms)
                .filter(all -> all.size() > 1 && all.stream().allMatch(form -> form.startsWith("image/")));
        return Stream.concat(forms.stream().limit(MAX_TRIED_ALONE).map(List::of), together)
                .map(AttachmentRepairs::withoutForms);
    }

    private Stream<Repair> search(List<Part.Media> suspects) {
        List<Part.Media> answered = answered();
        return leavingOut(Stream.of(
                eachAlone(suspects),
                suspects.stream()
                        .collect(Collectors.groupingBy(
                                AttachmentRepairs::formOf, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .limit(MAX_TRIED_ALONE),
                Stream.of(
                        suspects.stream()
                                .filter(file -> !answered.contains(file))
                                .toList(),
                        suspects)));
    }

    /** The files that came before the model's last reply. */
    private List<Part.Media> answered() {
        List<Message> messages = rejected.request().messages();
        int end = messages.size();
        while (end > 0 && messages.get(end - 1).role() != Message.Role.ASSISTANT) {
            end--;
        }
        return in(messages.subList(0, end));
    }

    private static Stream<List<Part.Media>> eachAlone(List<Part.Media> files) {
        return files.stream().limit(MAX_TRIED_ALONE).map(List::of);
    }

    private static Stream<Repair> leavingOut(Stream<Stream<List<Part.Media>>> sets) {
        return sets.flatMap(some -> some).filter(set -> !set.isEmpty()).map(AttachmentRepairs::withoutFiles);
    }

    private static Repair withoutFiles(List<Part.Media> files) {
        Set<String> digests = files.stream().map(AttachmentRepairs::digestOf).collect(Collectors.toUnmodifiableSet());
        return new Repair("without the file that it refused, and told so")
                .about(digests)
                // A URL that could not be fetched may work the next time.
                .keptFor(
                        files.stream().allMatch(AttachmentRepairs::isInline) ? Repair.Scope.SESSION : Repair.Scope.CALL)
                .rewritingEachPart(part -> part instanceof Part.Media file && digests.contains(digestOf(file))
                        ? Part.text(new Attachment(file).notice("you cannot read this file"))
                        : part);
    }

    private static Repair withoutForms(List<String> forms) {
        String named = String.join(" and ", forms).replaceAll("[^\\w/+. -]", "?");
        return new Repair("without files of the type " + named + ", and told of them")
                .about(forms)
                .rewritingEachPart(part -> part instanceof Part.Media file && forms.contains(formOf(file))
                        ? Part.text(new Attachment(file).notice("you cannot read " + formOf(file)))
                        : part);
    }

    /** The words with which a complaint speaks of such a file. */
    private static String kindOf(Part.Media file) {
        String kind = file.mediaType().replaceFirst("(?s)/.*", "").toLowerCase(Locale.ROOT);
        return kind.matches("image|audio|video") ? kind : "pdf|document|file";
    }

    private static boolean isInline(Part.Media file) {
        return file.url().startsWith("data:");
    }

    private static String digestOf(Part.Media file) {
        return HistoryNormalizer.stableIdFor(file.mediaType() + " " + file.url());
    }
}
