/**
 * The benchmarks behind docs/performance.md, which the {@code benchmark} profile runs. Each asserts that its runs came
 * out right, and only reports what they cost.
 */
package dev.mortise.it.benchmark;
