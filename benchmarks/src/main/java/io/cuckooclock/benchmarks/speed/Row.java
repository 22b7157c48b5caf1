package io.cuckooclock.benchmarks.speed;

import java.util.List;

/**
 * One comparison. Within a section, its title and threads identify it.
 *
 * @param workload the word that chooses it on the command line
 */
record Row(String workload, String title, int threads, List<Contender> contenders, Trial trial) {}
