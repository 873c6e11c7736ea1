package dev.mortise.core.service.data;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What somebody has typed or pasted into a search. */
final class SearchWords {
    private SearchWords() {}

    /** Tabs and line breaks part words as spaces do. It is absent if there are no words. */
    static @Nullable String of(@Nullable String typed) {
        return typed == null ? null : StringUtils.stripToNull(typed.replaceAll("\\p{Cc}", " "));
    }
}
