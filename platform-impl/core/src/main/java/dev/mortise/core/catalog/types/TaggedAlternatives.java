package dev.mortise.core.catalog.types;

import com.networknt.schema.Error;
import com.networknt.schema.path.NodePath;
import java.util.List;
import java.util.regex.Pattern;

/** Where a value names one of several alternatives by a tag, what the others have against it would only mislead. */
final class TaggedAlternatives {
    private static final Pattern TAG = Pattern.compile(".*/(any|one)Of/\\d+/properties/[^/]+/(enum|const)");
    private static final int MAX_ERRORS = 300;

    /** An alternative whose tag a part of the value does not have. */
    private record Mismatch(Error tag, NodePath alternative, NodePath value) {
        Mismatch(Error tag) {
            this(
                    tag,
                    tag.getEvaluationPath().getParent().getParent().getParent(),
                    tag.getInstanceLocation().getParent());
        }

        boolean covers(Error error) {
            return isWithin(error, alternative);
        }

        boolean isWithin(Error error, NodePath schema) {
            return error.getEvaluationPath().startsWith(schema)
                    && error.getInstanceLocation().startsWith(value);
        }
    }

    private TaggedAlternatives() {}

    /** The errors of the alternative that is named; or, if none is, those that say which tags there are. */
    static List<Error> relevant(List<Error> all) {
        List<Error> errors = all.subList(0, Math.min(all.size(), MAX_ERRORS));
        List<Mismatch> mismatches = errors.stream()
                .filter(TaggedAlternatives::isOfTag)
                .map(Mismatch::new)
                .toList();
        List<Error> relevant = errors.stream()
                .filter(error -> mismatches.stream()
                        .filter(mismatch -> mismatch.covers(error))
                        .allMatch(
                                mismatch -> mismatch.tag().equals(error) && noneIsNamed(mismatch, mismatches, errors)))
                .toList();
        return relevant.isEmpty() ? errors : relevant;
    }

    private static boolean isOfTag(Error error) {
        return TAG.matcher(error.getEvaluationPath().toString()).matches()
                && (error.getKeyword().equals("const") || error.getSchemaNode().size() == 1);
    }

    private static boolean noneIsNamed(Mismatch one, List<Mismatch> all, List<Error> errors) {
        NodePath choice = one.alternative().getParent();
        List<Mismatch> siblings = all.stream()
                .filter(other -> other.alternative().getParent().equals(choice)
                        && other.value().equals(one.value()))
                .toList();
        return errors.stream()
                .filter(error -> one.isWithin(error, choice))
                .allMatch(error -> siblings.stream().anyMatch(sibling -> sibling.covers(error)));
    }
}
