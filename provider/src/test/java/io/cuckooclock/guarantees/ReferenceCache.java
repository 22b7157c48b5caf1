package io.cuckooclock.guarantees;

import static java.util.stream.Collectors.toSet;

import io.cuckooclock.guarantees.Recorder.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;

/**
 * The standard, written as plainly as possible for one thread: what each operation returns, asks of
 * the store and the expiry policy, announces and counts. It evicts only what it is told to.
 */
final class ReferenceCache {
  private static final long NEVER = Long.MAX_VALUE;

  final Store<Integer, String> store = new Store<>();
  final Map<Integer, List<Event<Integer, String>>> events = new HashMap<>();
  final Map<Integer, String> values = new HashMap<>();
  final ReferenceLoads loads = new ReferenceLoads(this);
  long millis;
  long hits;
  long misses;
  long puts;
  long removals;
  long evictions;
  long expirations;
  long policyCalls;

  private final Map<Integer, Long> deadlines = new HashMap<>();
  private final ExpiryPolicy policy;
  private final boolean readThrough;
  private final boolean writeThrough;

  ReferenceCache(ExpiryPolicy policy, boolean readThrough, boolean writeThrough) {
    this.policy = policy;
    this.readThrough = readThrough;
    this.writeThrough = writeThrough;
  }

  String get(int key) {
    overtakeIfReadThrough(key);
    return get(key, readThrough ? store::load : missing -> null);
  }

  String get(int key, Function<Integer, String> loader) {
    if (look(key)) {
      return access(key);
    }
    String loaded = loader.apply(key);
    keepLoaded(key, loaded);
    return loaded;
  }

  Map<Integer, String> getAll(Set<Integer> keys) {
    Map<Integer, String> found = new HashMap<>();
    Set<Integer> missing = new HashSet<>();
    for (int key : keys) {
      if (look(key)) {
        found.put(key, access(key));
      } else {
        overtakeIfReadThrough(key);
        missing.add(key);
      }
    }
    if (readThrough) {
      found.putAll(load(missing));
    }
    return found;
  }

  Map<Integer, String> iterate() {
    return getAll(Set.copyOf(values.keySet()));
  }

  void loadAll(Set<Integer> keys, boolean replace) {
    load(keys.stream().filter(key -> replace || !values.containsKey(key)).collect(toSet()));
  }

  void put(int key, String value) {
    if (writeThrough) {
      store.write(new Row(key, value));
    }
    keepPut(key, value);
  }

  void putAll(Map<Integer, String> batch) {
    List<Cache.Entry<? extends Integer, ? extends String>> failed = new ArrayList<>();
    try {
      if (writeThrough) {
        batch.forEach((key, value) -> failed.add(new Row(key, value)));
        store.writeAll(failed);
      }
    } finally {
      batch.entrySet().stream()
          .filter(entry -> !failed.contains(new Row(entry.getKey(), entry.getValue())))
          .forEach(entry -> keepPut(entry.getKey(), entry.getValue()));
    }
  }

  String getAndPut(int key, String value) {
    String old = values.get(key);
    look(key);
    put(key, value);
    return old;
  }

  boolean putIfAbsent(int key, String value) {
    if (look(key)) {
      return false;
    }
    put(key, value);
    return true;
  }

  String getAndReplace(int key, String value) {
    String old = values.get(key);
    if (look(key)) {
      put(key, value);
    }
    return old;
  }

  boolean ifEqual(int key, String expected, Runnable change) {
    if (!look(key)) {
      return false;
    }
    if (!values.get(key).equals(expected)) {
      access(key);
      return false;
    }
    change.run();
    return true;
  }

  boolean remove(int key) {
    if (writeThrough) {
      store.delete(key);
    }
    loads.overtake(key);
    return drop(key);
  }

  String getAndRemove(int key) {
    String old = values.get(key);
    look(key);
    remove(key);
    return old;
  }

  void removeAll(Set<Integer> keys) {
    Set<Integer> failed = new HashSet<>();
    try {
      if (writeThrough && !keys.isEmpty()) {
        failed.addAll(keys);
        store.deleteAll(failed);
      }
    } finally {
      keys.stream().filter(key -> !failed.contains(key)).forEach(loads::overtake);
      keys.stream().filter(key -> !failed.contains(key)).forEach(this::drop);
    }
  }

  void removeAll() {
    loads.overtakeAll();
    removeAll(Set.copyOf(values.keySet()));
  }

  void clear() {
    loads.overtakeAll();
    values.clear();
    deadlines.clear();
  }

  <T> T invoke(int key, EntryProcessor<Integer, String, T> processor) {
    var draft = new Draft(key, look(key));
    T result = processor.process(draft);
    switch (draft.effect) {
      case NONE -> {}
      case READ -> access(key);
      case LOAD -> keepLoaded(key, draft.value);
      case SET -> put(key, draft.value);
      case REMOVE -> remove(key);
    }
    return result;
  }

  void advance(long step) {
    millis += step;
    List.copyOf(values.keySet()).forEach(this::expireIfDue);
  }

  void evict(int key) {
    values.remove(key);
    deadlines.remove(key);
    evictions++;
  }

  long millisLeft(int key) {
    return deadlines.get(key) - millis;
  }

  boolean look(int key) {
    boolean present = values.containsKey(key);
    hits += present ? 1 : 0;
    misses += present ? 0 : 1;
    return present;
  }

  String access(int key) {
    String value = values.get(key);
    policyCalls++;
    moveDeadline(key, policy.getExpiryForAccess());
    return value;
  }

  /** A miss that loads takes the place of a load that hangs. */
  private void overtakeIfReadThrough(int key) {
    if (readThrough && !values.containsKey(key)) {
      loads.overtake(key);
    }
  }

  private Map<Integer, String> load(Set<Integer> keys) {
    Map<Integer, String> loaded = keys.isEmpty() ? new HashMap<>() : store.loadAll(keys);
    loaded.values().removeIf(Objects::isNull);
    loaded.forEach(this::keep);
    return loaded;
  }

  private void keepLoaded(int key, String loaded) {
    if (loaded != null) {
      keep(key, loaded);
    }
  }

  private void keepPut(int key, String value) {
    loads.overtake(key);
    puts += keep(key, value) ? 1 : 0;
  }

  private boolean keep(int key, String value) {
    return keep(key, value, false);
  }

  boolean keep(int key, String value, boolean asCreated) {
    String old = values.get(key);
    policyCalls++;
    Duration lifetime =
        old == null || asCreated ? policy.getExpiryForCreation() : policy.getExpiryForUpdate();
    if (old == null && lifetime != null && lifetime.isZero()) {
      return false;
    }
    values.put(key, value);
    announce(old == null ? Event.created(key, value) : Event.updated(key, old, value));
    deadlines.putIfAbsent(key, NEVER);
    moveDeadline(key, lifetime);
    return true;
  }

  boolean drop(int key) {
    if (!values.containsKey(key)) {
      return false;
    }
    deadlines.remove(key);
    announce(Event.removed(key, values.remove(key)));
    removals++;
    return true;
  }

  private void moveDeadline(int key, Duration lifetime) {
    if (lifetime != null) {
      deadlines.put(key, lifetime.getAdjustedTime(millis));
      expireIfDue(key);
    }
  }

  private void expireIfDue(int key) {
    if (deadlines.get(key) <= millis) {
      deadlines.remove(key);
      announce(Event.expired(key, values.remove(key)));
      expirations++;
    }
  }

  private void announce(Event<Integer, String> event) {
    events.computeIfAbsent(event.key(), key -> new ArrayList<>()).add(event);
  }

  private record Row(Integer getKey, String getValue) implements Cache.Entry<Integer, String> {
    @Override
    public <T> T unwrap(Class<T> type) {
      return type.cast(this);
    }
  }

  private enum Effect {
    NONE,
    READ,
    LOAD,
    SET,
    REMOVE
  }

  /** What a processor sees, and the net effect of what it has done so far. */
  private final class Draft implements MutableEntry<Integer, String> {
    private final int key;
    private final boolean existed;
    private String value;
    private Effect effect = Effect.NONE;
    private boolean mayLoad = readThrough;

    /** Whether the value came from this processor alone, so that removing it undoes all. */
    private boolean created;

    Draft(int key, boolean existed) {
      this.key = key;
      this.existed = existed;
      this.value = values.get(key);
    }

    @Override
    public Integer getKey() {
      return key;
    }

    @Override
    public boolean exists() {
      return value != null;
    }

    @Override
    public String getValue() {
      if (effect == Effect.NONE && existed) {
        effect = Effect.READ;
      } else if (effect == Effect.NONE && mayLoad) {
        mayLoad = false;
        value = store.load(key);
        effect = value == null ? Effect.NONE : Effect.LOAD;
      }
      return value;
    }

    @Override
    public void setValue(String replacement) {
      created |= effect == Effect.NONE && !existed;
      value = replacement;
      effect = Effect.SET;
    }

    @Override
    public void remove() {
      effect = effect == Effect.SET && created ? Effect.NONE : Effect.REMOVE;
      created &= effect == Effect.NONE;
      value = null;
      mayLoad = false;
    }

    @Override
    public <T> T unwrap(Class<T> type) {
      return type.cast(this);
    }
  }
}
