package dev.mortise.http;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Mounts the routes at {@code /api}. */
@ApplicationPath("/api")
public class HttpApi extends Application {}
