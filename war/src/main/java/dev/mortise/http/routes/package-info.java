/**
 * The routes of the HTTP API. They translate between HTTP and the engine, and decide nothing about runs.
 *
 * <p>Resources and providers have injected fields, because RESTEasy needs their constructors to take no arguments.
 */
@NullMarked
package dev.mortise.http.routes;

import org.jspecify.annotations.NullMarked;
