package io.cuckooclock.internal.copying;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds a visit back, or ties it to a stream. */
final class CycleState {
  /** The outermost open visit that this one was seen to lead back to. */
  @Nullable Visit waitsFor;

  /** Whether a part that is hashed or compared is still incomplete. */
  boolean inspectsIncomplete;

  /** The parts whose copies did not exist yet when they were met. */
  final List<Gap> gaps = new ArrayList<>(0);

  /** The stream that copies this object, and so alone knows its copy. */
  @Nullable SerialPipe pipe;

  /** The position of such a part, and the visit whose copy belongs there. */
  record Gap(int part, Visit filler) {}
}
