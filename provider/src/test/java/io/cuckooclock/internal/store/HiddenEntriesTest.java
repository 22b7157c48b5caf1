package io.cuckooclock.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.jcache.CuckooCache;
import java.util.Collection;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What is removed while reads are suspended does not return when they resume. */
class HiddenEntriesTest {
  @RegisterExtension final ClockedManager manager = new ClockedManager();

  @Test
  void removingAllThroughAWriterAlsoDropsTheHiddenEntries() {
    var cache =
        manager.create(
            "cache",
            new MutableConfiguration<Integer, String>()
                .setWriteThrough(true)
                .setCacheWriterFactory(() -> new IdleWriter()));
    Reader<Integer, String> reader = ((CuckooCache<Integer, String>) cache).store().reader();
    cache.put(1, "old");

    reader.setSuspended(true);
    cache.removeAll();
    reader.setSuspended(false);

    assertThat(cache.get(1)).isNull();
    Invariants.check(cache);
  }

  static final class IdleWriter implements CacheWriter<Integer, String> {
    @Override
    public void write(Cache.Entry<? extends Integer, ? extends String> entry) {}

    @Override
    public void writeAll(Collection<Cache.Entry<? extends Integer, ? extends String>> entries) {}

    @Override
    public void delete(Object key) {}

    @Override
    public void deleteAll(Collection<?> keys) {}
  }
}
