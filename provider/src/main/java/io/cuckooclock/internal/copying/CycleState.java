package io.cuckooclock.internal.copying;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds back a visit on a cycle. */
final class CycleState {
  /** The outermost open visit that this one was seen to lead back to. */
  @Nullable Visit waitsFor;

  /** Whether a part that is hashed or compared is still incomplete. */
  boolean inspectsIncomplete;

  /** The parts whose copies did not exist yet when they were met. */
  final List<Gap> gaps = new ArrayList<>(0);

  /** The position of such a part, and the visit whose copy belongs there. */
  record Gap(int part, Visit filler) {}
}
