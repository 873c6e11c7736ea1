package dev.mortise.api;

/**
 * A file in the server's store. It is its owner's, and goes when the last run that refers to it is erased.
 *
 * @param size in bytes
 */
public record StoredFile(String id, String name, String mediaType, long size) {}
