package io.cuckooclock.internal.store;

import static io.cuckooclock.internal.store.ClockedManager.BUDGET;
import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.Admission;
import io.cuckooclock.CuckooClockConfiguration;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.SoftLockImpl;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeEntriesTest {
  @RegisterExtension final ClockedManager manager = new ClockedManager();

  /** The filter of second-sighting, and fences, take room that no eviction gives back. */
  @ParameterizedTest(name = "{0}, {1} fences")
  @CsvSource({"ADAPTIVE, 0", "SECOND_SIGHTING, 0", "ALWAYS, 0", "ADAPTIVE, 2000"})
  void anEntryThatIsRefusedEvictsNothing(Admission admission, int fences) {
    var cache =
        manager.create(
            "large", new CuckooClockConfiguration<Integer, Object>().setAdmission(admission));
    for (int key = 0; key < fences; key++) {
      cache.put(-2 - key, new SoftLockImpl(0));
    }
    for (int key = 0; key < 15_000; key++) {
      cache.putIfAbsent(key, new byte[16]);
    }
    long entries = cache.usage().entries();

    int bytes = BUDGET;
    while (cache.putIfAbsent(-1, new byte[bytes]) && !cache.containsKey(-1)) {
      assertThat(cache.usage().entries()).as("after refusing %d bytes", bytes).isEqualTo(entries);
      bytes -= 256;
    }

    assertThat(bytes).as("the largest entry stored").isGreaterThan(BUDGET * 8 / 10);
    Invariants.check(cache);
  }
}
