package io.cuckooclock.internal.store;

import static java.util.Objects.requireNonNull;

import io.cuckooclock.internal.budget.ChargeKind;
import io.cuckooclock.internal.budget.ChargeResult;
import io.cuckooclock.internal.stats.CounterStripe;
import io.cuckooclock.internal.store.Interceptor.Decision;
import io.cuckooclock.internal.support.Failures;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.TimedEntry;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/**
 * One call's change to one key, from claim to release.
 *
 * <p><b>The idea.</b> Each entry is its own lock, the <em>claim</em>, and a key with no entry gets
 * a placeholder to claim. A slow callback so holds up its own key and no other. Every operation,
 * from {@code put} to {@code invoke} and a load, takes the same seven steps, except for {@link
 * PlainWrites}:
 *
 * <ol>
 *   <li><b>Claim</b> the key ({@link #tryClaim}).
 *   <li><b>See</b> its value; if that has expired, deliver the event first ({@link #see}).
 *   <li><b>Decide.</b> This is the caller's: it looks at {@link #current}, and says what it wants.
 *   <li><b>Stage</b> all that can fail ({@link #put}): copy the value, weigh it and find its
 *       lifetime ({@link #stage}), and last call the writer.
 *   <li><b>Commit</b> the value, then its deadline, and charge it to the budget ({@link #commit}).
 *   <li><b>Report</b> to the counters and the listeners ({@link #reportPut}).
 *   <li><b>Release</b> the key ({@link #release}).
 * </ol>
 *
 * <p><b>Invariants.</b>
 *
 * <ul>
 *   <li>A failure before the commit changes nothing. From the commit on nothing throws: what a
 *       synchronous listener throws is kept until the key is released.
 *   <li>Eviction, expiry and {@code clear} never wait for a claim, but leave a {@link Mark} on it.
 *       The owner obeys that in {@link #release}, so it takes effect just after this call. That
 *       keeps each key linearizable (Herlihy and Wing, 1990).
 *   <li>An entry that is not claimed has a value. One that ends without is taken out of the table.
 * </ul>
 */
public final class Write<K, V> implements AutoCloseable {
  /** Leaves the lifetime to the expiry policy. */
  public static final long BY_POLICY = Long.MIN_VALUE;

  private static final long AS_CREATED = Long.MIN_VALUE + 1;

  private final WriteContext<K, V> context;
  private final Entry<K, V> entry;
  private final Origin origin;
  private final long startTime;
  private final int oldWeight;

  private @Nullable V current;
  private long now;
  private @Nullable V staged;
  private int weight;
  private long lifetime;
  private boolean wrote;
  private boolean released;
  private @Nullable Throwable failure;

  /** For an entry that the current thread has claimed. */
  Write(WriteContext<K, V> context, Entry<K, V> owned, Origin origin, long startTime) {
    this.context = context;
    this.entry = owned;
    this.origin = origin;
    this.startTime = startTime;
    this.oldWeight = owned.weight();
    this.current = owned.ownersValue();
  }

  /** Claims the key and sees its value. Null if the key has an owner. */
  static <K, V> @Nullable Write<K, V> tryClaim(
      WriteContext<K, V> context, K key, int hash, Origin origin) {
    long startTime = context.counters().startCall(origin == Origin.MODIFY);
    Entry<K, V> entry = context.tryClaim(key, hash, origin);
    return entry == null ? null : new Write<>(context, entry, origin, startTime).see();
  }

  /** Makes {@link #current} what a reader would find. If that fails, the key is released. */
  Write<K, V> see() {
    try {
      if (current == null) {
        context.interceptor().linked(entry.key, true);
      } else if (context.reader().hides(current)) {
        vacate();
      } else if (entry instanceof TimedEntry<K, V> timed) {
        now = context.budget().ticker().now();
        if (timed.expireBy(now)) {
          expireCurrent();
        }
      }
      return this;
    } catch (Throwable e) {
      release();
      throw e;
    }
  }

  /** The stored value, uncopied; null if the key is absent. */
  public @Nullable V current() {
    return current;
  }

  /** As {@link #current}, counted as a hit or a miss. */
  public @Nullable V lookUp() {
    context.counters().countRead(current != null, startTime);
    return current;
  }

  /** Treats the current value as read. */
  public void access() {
    if (current == null) {
      return;
    }
    if (entry instanceof TimedEntry<K, V> timed && context.lifetimes().mayChangeOnAccess()) {
      long deadline = timed.deadline();
      now = context.budget().ticker().now(); // a processor may have run for long, while others read
      if (deadline > now) {
        context.reader().renew(timed, current, deadline, now);
      }
    }
    context.budget().recordHit(entry);
  }

  /** Writes the caller's value through and stores it. */
  public void put(K key, V value, long givenLifetime) {
    stage(value, context.copyIn(entry.key, value), givenLifetime);
    context.writer().write(key, value);
    commit(origin);
  }

  /** Stores a loader's value. */
  public void load(V value) {
    context.copyPolicy().checkValue(value);
    stage(value, context.copyIn(entry.key, value), BY_POLICY);
    commit(Origin.LOAD);
  }

  /**
   * Stores what {@link Store#copyIn} gave for a value and, unless it was loaded, writes it through.
   */
  public void putCopy(K key, V given, @Nullable V copy, Origin source) {
    stage(given, copy, BY_POLICY);
    if (source != Origin.LOAD && context.writer().isEnabled()) {
      context.writer().write(key, copy == null ? given : context.copyPolicy().copyOut(copy));
    }
    commit(source);
  }

  /**
   * Stores the result of a load or a refresh, with the lifetime of a creation. One that was
   * computed is written through.
   */
  public void putResult(K key, V value, Origin source) {
    context.copyPolicy().checkValue(value);
    stage(value, context.copyIn(entry.key, value), AS_CREATED);
    if (source != Origin.LOAD) {
      context.writer().write(key, value);
    }
    commit(source);
  }

  /** Removes a value that a refresh has not found at its source. That changes nothing elsewhere. */
  public void dropCurrent() {
    V old = current;
    if (old != null) {
      vacate();
      reportRemoval(old);
    }
  }

  /** Writes through a value that cannot be stored, and leaves the key absent. */
  public void writeAround(K key, V value, Origin source) {
    context.writer().write(key, value);
    if (source != Origin.RESULT || current != null || context.writer().isEnabled()) {
      commitRemoval(); // else nothing has changed, and nobody need hear of it
    }
  }

  /** Deletes the key through the writer, and removes it. */
  public void remove(K key) {
    context.writer().delete(key);
    commitRemoval();
  }

  /** Weighs what {@link Store#copyIn} gave for a value, and finds its lifetime. */
  void stage(V given, @Nullable V copy, long givenLifetime) {
    weight =
        copy == null
            ? EntryWeigher.TOO_HEAVY
            : context
                .weigher()
                .weigh(
                    entry.key,
                    copy,
                    context.interceptor().overhead(entry.key),
                    context.listeners().runLater());
    context.weigher().observe(entry.key, given, weight);
    if (givenLifetime >= 0) {
      lifetime = givenLifetime;
    } else if (current == null
        || givenLifetime == AS_CREATED
        || context.interceptor().isLock(current)) {
      lifetime = context.lifetimes().onCreation(); // a lock's deadline does not pass to a value
    } else {
      lifetime = context.lifetimes().onUpdate();
    }
    staged = context.interceptor().rewrite(copy == null ? given : copy);
  }

  /**
   * Makes the staged value the key's, or else leaves the key absent.
   *
   * @param source where the value came from, which for a processor is not known when it claims
   */
  void commit(Origin source) {
    V value = requireNonNull(staged);
    V old = current;
    if (entry instanceof TimedEntry) {
      now = context.budget().ticker().now();
    }
    boolean writtenThrough = source != Origin.LOAD && context.writer().isEnabled();
    Decision decision =
        context.interceptor().decide(writtenThrough ? Origin.UPDATE : source, entry, old, value);
    if (old == null) {
      context.counters().missCost().stop(entry.hash, decision != Decision.HOLD);
    }
    if (decision == Decision.HOLD) {
      lifetime = Math.max(lifetime, Interceptor.HOLD_NANOS);
    }

    ChargeResult result;
    if (decision == Decision.REFUSE || lifetime == 0) {
      result = ChargeResult.NOT_ADMITTED;
    } else if (weight > context.budget().maxWeight()) {
      result = ChargeResult.TOO_LARGE;
    } else {
      result = publish(value, decision);
    }
    if (result != ChargeResult.STORED) {
      vacate();
    }
    if (old != null || lifetime != 0) {
      reportPut(source, old, value, result);
    }
  }

  /** Removes the key, and leaves the writer out. */
  public void commitRemoval() {
    V old = current;
    if (old == null) {
      context.budget().forget(context.account(), entry.hash);
    }
    vacate();
    context.interceptor().removed(origin, entry.key);
    if (old != null) {
      reportRemoval(old);
    }
  }

  /** Removes the current value as expired. */
  void expireCurrent() {
    V dead = requireNonNull(current);
    vacate();
    reportExpiry(dead);
  }

  /** What synchronous listeners have thrown so far. */
  @Nullable Throwable failure() {
    return failure;
  }

  /** Releases the key, and throws what a synchronous listener threw. */
  @Override
  public void close() {
    release();
    context.afterWriting();
    Failures.rethrow(failure);
  }

  /** As {@link #close}, for a thread that must not wait for a listener that is far behind. */
  public void closeWithoutWaiting() {
    release();
    context.reapIfNobodyDoes();
    Failures.rethrow(failure);
  }

  /** Reports and closes, for an entry to which {@link PlainWrites} has just given its value. */
  void closeCommitted(@Nullable V old, ChargeResult result) {
    V value = requireNonNull(current);
    wrote = true;
    weight = entry.weight();
    lifetime = ExpiryCalculator.UNCHANGED;
    try (this) {
      if (result != ChargeResult.STORED) {
        vacate();
      }
      reportPut(origin, old, value, result);
    }
  }

  /** Ends the claim, and takes the entry out of the table if it is empty. May be repeated. */
  public void release() {
    if (released) {
      return;
    }
    released = true;
    boolean stays = false;
    try {
      while (current != null && !stays) {
        Mark mark = entry.release();
        if (mark == null) {
          stays = true;
        } else {
          obey(mark, current);
        }
      }
    } finally {
      if (current == null) {
        context.unlink(entry);
      } else if (!stays) {
        context.discard(entry); // obeying a mark has failed
      }
    }
    if (!stays) {
      context.budget().trimIfOverheadGrew(context.account(), now);
    }
  }

  /**
   * Shows the value to readers. An update needs the budget only for a new weight or an earlier
   * deadline.
   */
  private ChargeResult publish(V value, Decision decision) {
    boolean update = current != null;
    boolean needsBudget = !update || weight != oldWeight || decision != Decision.STORE;
    if (needsBudget && !(entry instanceof TimedEntry)) {
      now = context.budget().timeIfNeeded();
    }
    entry.setValue(value);
    current = value;
    wrote = true;
    if (entry instanceof TimedEntry<K, V> timed && lifetime != ExpiryCalculator.UNCHANGED) {
      long deadline = context.lifetimes().start(timed, now, lifetime, decision == Decision.HOLD);
      long before = timed.replaceDeadline(deadline);
      needsBudget |= deadline < before || before == TimedEntry.DEAD;
    }
    if (update) {
      context.budget().recordHit(entry);
    }
    return needsBudget
        ? context
            .budget()
            .charge(context.account(), entry, weight, chargeKind(update, decision), now)
        : ChargeResult.STORED;
  }

  private ChargeKind chargeKind(boolean update, Decision decision) {
    if (decision == Decision.HOLD) {
      return ChargeKind.HOLD;
    }
    if (update) {
      return ChargeKind.UPDATE;
    }
    if (origin == Origin.ATOMIC || decision != Decision.STORE) {
      return ChargeKind.CREATE;
    }
    if (context.secondSighting()) {
      return ChargeKind.SECOND_SIGHTING;
    }
    return origin == Origin.OVERWRITE ? ChargeKind.CREATE : ChargeKind.OFFER;
  }

  private void obey(Mark mark, V value) {
    if (mark != Mark.UNCHARGED) {
      vacate();
      if (mark == Mark.REMOVED) {
        reportRemoval(value);
      }
    } else if (context.budget().isCharged(entry)) {
      return; // this call's own commit has charged it again
    } else if (entry.deadline() == TimedEntry.DEAD) {
      expireCurrent();
    } else if (!chargeAgainOnce()) {
      vacate();
      context.reportEviction(entry.key, value, entry.weight());
    }
  }

  /**
   * A value that this call has stored gets a second try, as the eviction may have meant the old
   * one.
   */
  private boolean chargeAgainOnce() {
    boolean firstTry = wrote;
    wrote = false;
    return firstTry
        && context.budget().charge(context.account(), entry, weight, ChargeKind.UPDATE, now)
            == ChargeResult.STORED;
  }

  /** Makes the entry a placeholder. */
  private void vacate() {
    if (current != null) {
      entry.setValue(null);
      current = null;
      context.budget().uncharge(context.account(), entry);
    }
  }

  /** A write that is not stored is a put, followed at once by an expiry or an eviction. */
  private void reportPut(Origin source, @Nullable V old, V value, ChargeResult result) {
    CounterStripe counts = context.counters().stripe();
    if (counts != null && source != Origin.LOAD) {
      counts.countPut(startTime);
    }
    announce(old == null ? EventType.CREATED : EventType.UPDATED, value, old);
    if (lifetime == 0) {
      reportExpiry(value);
    } else if (result != ChargeResult.STORED && result != ChargeResult.CLOSED) {
      context.counters().countRefusal(result == ChargeResult.TOO_LARGE);
      if (result == ChargeResult.TOO_LARGE) {
        context.weigher().warnOfOversized(value, weight);
      }
      context.reportEviction(entry.key, value, weight);
    }
  }

  private void reportRemoval(V old) {
    CounterStripe counts = context.counters().stripe();
    if (counts != null) {
      counts.countRemoval(startTime);
    }
    announce(EventType.REMOVED, old, old);
  }

  private void reportExpiry(V dead) {
    context.counters().countExpiration();
    announce(EventType.EXPIRED, dead, dead);
  }

  private void announce(EventType type, V value, @Nullable V old) {
    long eventBytes = (long) weight + (old == null ? 0 : oldWeight);
    Throwable thrown = context.listeners().publish(type, entry.key, value, old, eventBytes);
    if (thrown != null) {
      failure = Failures.merge(failure, thrown);
    }
  }
}
