package dev.mortise.core.service.data;

import org.jspecify.annotations.Nullable;

/** A user as a caller names them. The subject tells apart those who have had the same name. */
public record UserName(String name, @Nullable String subject) {}
