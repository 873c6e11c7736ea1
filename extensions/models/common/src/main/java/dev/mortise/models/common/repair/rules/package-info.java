/**
 * The rules that propose repairs, listed in {@link dev.mortise.models.common.repair.rules.RepairRules}. None knows a
 * vendor or a model by name: the words of the refusal decide.
 */
@NullMarked
package dev.mortise.models.common.repair.rules;

import org.jspecify.annotations.NullMarked;
