package dev.mortise.api;

import java.util.Optional;

/**
 * How an approval was answered.
 *
 * @param by the name of whoever answered; empty if its deadline did
 */
public record Decision(boolean approved, Optional<String> by, Optional<String> reason) {}
