package io.cuckooclock.internal.objects;

import java.util.Map;
import java.util.Set;

/**
 * What reflection cannot tell about classes, by name so that none of them has to be present.
 *
 * @param treatments by the name of a class or an interface; each holds for its subtypes too
 * @param sharedFields fields of immutable classes, as {@code Class#field}, that refer to something
 *     which all instances share
 */
public record ClassRules(Map<String, Treatment> treatments, Set<String> sharedFields) {}
