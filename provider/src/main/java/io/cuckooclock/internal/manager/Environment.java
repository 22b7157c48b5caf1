package io.cuckooclock.internal.manager;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What tests may change beneath a provider.
 *
 * @param nanoTime replaces the system's time in every budget, which then has no reaper
 * @param frameworkRules false takes Hibernate's rules out, to show what they prevent
 */
public record Environment(@Nullable LongSupplier nanoTime, boolean frameworkRules) {}
