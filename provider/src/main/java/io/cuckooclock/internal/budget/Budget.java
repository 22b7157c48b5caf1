package io.cuckooclock.internal.budget;

import static io.cuckooclock.internal.budget.EntryState.EVICTABLE;
import static io.cuckooclock.internal.budget.EntryState.HELD;
import static io.cuckooclock.internal.budget.EntryState.UNCHARGED;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.cuckooclock.Admission;
import io.cuckooclock.Eviction;
import io.cuckooclock.internal.budget.PendingRemovals.Cause;
import io.cuckooclock.internal.eviction.Evictor;
import io.cuckooclock.internal.eviction.HeapSizes;
import io.cuckooclock.internal.eviction.Node;
import io.cuckooclock.internal.expiry.Reaper;
import io.cuckooclock.internal.expiry.TimingWheel;
import io.cuckooclock.internal.stats.UsageSnapshot;
import io.cuckooclock.internal.stats.UsageSnapshot.BudgetFigures;
import io.cuckooclock.internal.support.Striping;
import io.cuckooclock.internal.table.Entry;
import io.cuckooclock.internal.table.Mark;
import io.cuckooclock.internal.table.Table;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A limit that one or more caches share, with one eviction policy and one timing wheel.
 *
 * <p><b>The idea.</b> A cache stores an entry in its own table, and then {@link #charge}s it to its
 * {@link Account} here. To make room, the budget takes expired entries first, and then the policy's
 * victims, from whichever cache they are in. So memory flows to the cache that earns hits with it.
 * The {@link Ledger} keeps each entry's state and the sums, and {@link Expiry} turns the wheel. One
 * policy needs one lock. Under the default policy hits do not take it, and contending writers take
 * it once for a batch ({@link WriteBuffer}), as in BP-Wrapper (Ding, Jiang and Zhang, 2009).
 *
 * <p><b>Invariants.</b>
 *
 * <ul>
 *   <li>When a charge returns, what is {@link #used} is within the limit, or else nothing is left
 *       that could be evicted. Room is made before an entry joins the policy, so that it displaces
 *       others and not itself.
 *   <li>Under the lock no user code runs, no table is locked, and nobody waits for a key. So an
 *       entry that must go is only uncharged there, and noted in the call's {@link
 *       PendingRemovals}, which the call completes after unlocking. A method with no {@code
 *       PendingRemovals} evicts nothing.
 *   <li>One hold of the lock frees a bounded number of entries. A larger job unlocks in between, so
 *       anything may have changed when {@link #evictToFit} returns.
 * </ul>
 */
public final class Budget {
  private static final int STEPS_PER_HOLD = 64;
  private static final int STEPS_PER_DRAIN = Stripe.LENGTH * STEPS_PER_HOLD;

  /** What a cache's own objects hold beside its table, in references: 2 KB, as measured. */
  private static final int WORDS_OF_A_CACHE = 500;

  /** At least what the table and the policy need for a first entry. */
  private static final int BOOKKEEPING_OF_ONE_ENTRY = 1024;

  /** An entry of up to this part of a budget in bytes need not earn its room. */
  private static final int PARTS_ALWAYS_STORED = 10;

  private static final AtomicLong IDS = new AtomicLong();

  // What is not private is so for the tests that audit it.
  final BudgetLock lock = new BudgetLock();

  @GuardedBy("lock")
  final Evictor evictor;

  @GuardedBy("lock")
  final TimingWheel wheel;

  @GuardedBy("lock")
  final Ledger ledger;

  @GuardedBy("lock")
  final WriteBuffer writeBuffer = new WriteBuffer();

  @GuardedBy("lock")
  private final Expiry expiry;

  /** Room promised to writers that are still evicting, so that others cannot take it meanwhile. */
  @GuardedBy("lock")
  private long promised;

  /** Whether the limit has cost an entry since the budget last had room to spare. */
  @GuardedBy("lock")
  private boolean evicting;

  @GuardedBy("lock")
  private boolean historyRequired;

  /** The sum of the accounts' overheads. */
  final AtomicLong overhead = new AtomicLong();

  /** The part of the overhead that no eviction frees. */
  private final AtomicLong fixedOverhead = new AtomicLong();

  /** Written under the lock. */
  private volatile long limit;

  private final long id = IDS.incrementAndGet();
  private final Limit.Kind unit;
  private final Eviction eviction;
  private final boolean ordersByHits;
  private final boolean optimizesTime;
  private final long firstLimit;
  private final Backlog backlog = new Backlog();
  private final HeapSizes sizes;
  private final long emptyCacheBytes;
  private final Ticker ticker;
  private final @Nullable Reaper reaper;

  /**
   * @param optimizesTime whether the policy weighs what each cache's misses cost
   * @param reaper null if the ticker does not follow real time; then writes free expired entries
   */
  public Budget(
      Limit limit,
      Eviction eviction,
      boolean optimizesTime,
      HeapSizes sizes,
      Ticker ticker,
      @Nullable Reaper reaper) {
    this.unit = limit.kind();
    this.limit = limit.amount();
    this.eviction = eviction;
    this.optimizesTime = optimizesTime;
    firstLimit = limit.amount();
    backlog.setLimit(limit);
    this.sizes = sizes;
    this.ticker = ticker;
    this.reaper = reaper;
    emptyCacheBytes = Table.emptyBytes(sizes) + sizes.array(Object.class, WORDS_OF_A_CACHE);
    evictor = Evictor.create(eviction, limit.amount(), weighsBytes(), sizes);
    ordersByHits = evictor.ordersByHits();
    wheel = new TimingWheel(sizes::instance, sizes::array);
    ledger =
        new Ledger(evictor, wheel, backlog, eviction == Eviction.CLOCK && unit == Limit.Kind.BYTES);
    evictor.serve(ledger, optimizesTime);
    expiry = new Expiry(ledger, wheel, reaper == null ? null : reaper.alarm(this::onAlarm));
  }

  public Limit limit() {
    return new Limit(unit, limit);
  }

  /** Whether weights are bytes; otherwise each is 1. */
  public boolean weighsBytes() {
    return unit != Limit.Kind.ENTRIES;
  }

  /** No heavier entry can fit, so weighing may stop there. */
  public int maxWeight() {
    return (int) Math.min(limit, Integer.MAX_VALUE - 1);
  }

  /** Whether {@link #recordHit} does more than set the hit bit. */
  public boolean ordersByHits() {
    return ordersByHits;
  }

  public boolean optimizesTime() {
    return optimizesTime;
  }

  public Backlog backlog() {
    return backlog;
  }

  public HeapSizes sizes() {
    return sizes;
  }

  public Ticker ticker() {
    return ticker;
  }

  /** Null if the time is supplied, so that no thread can sleep until a deadline. */
  public @Nullable Reaper reaper() {
    return reaper;
  }

  /** The time to bring to {@link #charge}: 0 if no entry in the budget can have a deadline. */
  public long timeIfNeeded() {
    return keepsTime() ? ticker.now() : 0;
  }

  /**
   * Opens a cache's account. The caller then {@link #trim}s, as an empty cache takes room too.
   *
   * @param reserve in bytes, or {@link Account#DEFAULT_RESERVE}
   * @throws IllegalArgumentException if the reserves would be more than half of the limit
   */
  public <K, V> Account<K, V> open(
      Tenant<K, V> tenant, String name, boolean timed, Admission admission, long reserve) {
    boolean pinned = unit == Limit.Kind.PINNED;
    boolean adaptive = !pinned && eviction == Eviction.CLOCK && admission != Admission.ALWAYS;
    lock.lock();
    try {
      if (reserve > 0) { // a budget that was made smaller scales its reserves down instead
        Limit.requireRoomForReserves(
            ledger.reserves.sumOfSet() + Math.min(reserve, firstLimit + limit),
            Math.max(limit, firstLimit));
      }
      Account<K, V> account = ledger.open(tenant, name, adaptive, reserve);
      ledger.reserves.divide(limit, ledger.openAccounts());
      if (timed) {
        expiry.keepTime();
      }
      if (!pinned && admission == Admission.SECOND_SIGHTING) {
        historyRequired = true;
        evictor.requireHistory();
      }
      return account;
    } finally {
      lock.unlock();
    }
  }

  /** Refuses the account every later charge. The caller then uncharges what the cache holds. */
  public void close(Account<?, ?> account) {
    var removals = new PendingRemovals();
    lock.lock();
    try {
      drainWriteBuffer(removals);
      ledger.close(account);
      ledger.reserves.divide(limit, ledger.openAccounts());
      expiry.cancelIdleAlarm();
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  /** Charges an entry that the caller owns at a new weight and deadline, and makes room for it. */
  public ChargeResult charge(
      Account<?, ?> account, Entry<?, ?> entry, int weight, ChargeKind kind, long now) {
    boolean bufferable =
        (kind == ChargeKind.CREATE || kind == ChargeKind.OFFER) && account.adaptive;
    if (bufferable
        && !account.overheadUnpaid
        && !account.notifying
        && offerToWriteBuffer(account, entry, weight)) {
      return ChargeResult.STORED;
    }
    var removals = new PendingRemovals();
    boolean contended = lock.isLocked();
    lock.lock();
    try {
      expiry.noteTime(now);
      if (bufferable) {
        drainOwnStripe(contended, removals);
      } else if (entry.state() == UNCHARGED) {
        drainWriteBuffer(removals); // it may be waiting there
      }
      if (account.overheadUnpaid) {
        account.overheadUnpaid = false;
      }
      expiry.syncIdleWheel();
      ChargeResult result = ChargeResult.STORED;
      if (EntryState.isInPolicyOrReserve(entry.state())
          && kind != ChargeKind.HOLD
          && !account.closed
          && couldFit(account, weight)) {
        ledger.reweigh(account, entry, weight);
        ledger.reschedule(entry);
      } else {
        ledger.remove(entry);
        result = admit(account, entry, weight, kind, removals);
      }
      expiry.setAlarm();
      evictToFit(account, 0, removals); // for a heavier value, or bookkeeping that has grown
      if (bufferable && writeBuffer.granted() != 0 && excess() <= 0) {
        writeBuffer.openStripe(expiry.alarmTime());
      }
      return result;
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  /** Uncharges an entry that the caller owns, if it is charged. */
  public void uncharge(Account<?, ?> account, Entry<?, ?> entry) {
    lock.lock();
    try {
      Stripe stripe = entry.state() == UNCHARGED ? writeBuffer.stripeOf(entry) : null;
      if (stripe == null) {
        ledger.remove(entry);
      } else { // it was stored, though the policy never saw it
        stripe.remove(entry);
        evictor.forget(account.keyHash(entry.hash));
        account.admissions++;
      }
    } finally {
      lock.unlock();
    }
  }

  public boolean isCharged(Entry<?, ?> entry) {
    lock.lock();
    try {
      return entry.state() != UNCHARGED || writeBuffer.stripeOf(entry) != null;
    } finally {
      lock.unlock();
    }
  }

  public void recordHit(Entry<?, ?> entry) {
    if (ordersByHits()) {
      touch(entry);
    } else {
      entry.markHit();
    }
  }

  /** For a reader that has brought the entry's deadline forward. */
  public void reschedule(Entry<?, ?> entry, long now) {
    var removals = new PendingRemovals();
    lock.lock();
    try {
      expiry.noteTime(now);
      if (entry.state() == UNCHARGED) {
        drainWriteBuffer(removals); // it may be waiting there
      }
      ledger.reschedule(entry);
      expiry.setAlarm();
      evictToFit(null, 0, removals); // the wheel may have grown
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  /** Makes an entry that was charged as {@link ChargeKind#HOLD} evictable. */
  public void endHold(Account<?, ?> account, Entry<?, ?> entry) {
    lock.lock();
    try {
      if (entry.state() == HELD && unit != Limit.Kind.PINNED && !account.closed) {
        ledger.remove(entry);
        ledger.arrive(account, entry, /* newKey= */ false);
        ledger.add(account, entry, EVICTABLE, /* newKey= */ false);
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Uncharges and claims the next entry whose expiry is yet to be announced. One that is claimed is
   * left to its owner. After a null, the tenant is told again when there are more.
   */
  public <K, V> @Nullable Entry<K, V> takeOverdue(Account<K, V> account) {
    while (true) {
      lock.lock();
      try {
        Node next = account.overdue.head();
        if (next == null) {
          account.notifying = false;
          return null;
        }
        Entry<K, V> entry = account.own(next);
        ledger.remove(entry);
        if (entry.claimOrMark(Mark.UNCHARGED)) {
          return entry;
        }
      } finally {
        lock.unlock();
      }
    }
  }

  /** For a tenant that failed to take its overdue entries: the next expiry tells it again. */
  public void giveUpOverdue(Account<?, ?> account) {
    lock.lock();
    try {
      account.notifying = false;
    } finally {
      lock.unlock();
    }
  }

  /** Expires all that was due by the wheel's last whole tick or, if {@code exactly}, by now. */
  public void reap(boolean exactly) {
    if (!exactly && !keepsTime()) {
      return;
    }
    long now = ticker.now();
    var removals = new PendingRemovals();
    lock.lock();
    try {
      expiry.noteTime(now);
      drainWriteBuffer(removals);
      reapUntilCaughtUp(removals);
      if (exactly) {
        expiry.collectCurrentTick();
        reapUntilCaughtUp(removals);
      }
      evictToFit(null, 0, removals); // cascading may have grown the wheel
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  /** Charges, or with a negative amount refunds, bookkeeping. The next charge or trim pays. */
  public void addOverhead(Account<?, ?> account, long bytes) {
    account.overhead.addAndGet(bytes);
    overhead.addAndGet(bytes);
    if (bytes > 0) {
      account.overheadUnpaid = true;
    }
  }

  /** As {@link #addOverhead}, for bookkeeping that stays however many entries are evicted. */
  public void addFixedOverhead(Account<?, ?> account, long bytes) {
    fixedOverhead.addAndGet(bytes);
    addOverhead(account, bytes);
  }

  /** For a write that stored nothing, but whose placeholder may have grown the table. */
  public void trimIfOverheadGrew(Account<?, ?> account, long now) {
    if (account.overheadUnpaid) {
      account.overheadUnpaid = false;
      trim(now);
    }
  }

  /** Evicts until the limit holds. */
  public void trim(long now) {
    var removals = new PendingRemovals();
    lock.lock();
    try {
      expiry.noteTime(now);
      drainWriteBuffer(removals);
      evictToFit(null, 0, removals);
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  /** Returns when the new limit holds. */
  public void resize(long newLimit) {
    long now = timeIfNeeded();
    List<Account<?, ?>> accounts;
    var removals = new PendingRemovals();
    lock.lock();
    try {
      revokeStripes(removals);
      limit = newLimit;
      evictor.resize(newLimit);
      ledger.reserves.divide(newLimit, ledger.openAccounts());
      backlog.setLimit(limit());
      accounts = ledger.accounts();
    } finally {
      lock.unlock();
      removals.complete();
    }
    accounts.forEach(account -> account.tenant.onResize());
    trim(now);
  }

  /** Whether the policy's history has the key with this hash. */
  public boolean remembers(Account<?, ?> account, int hash) {
    lock.lock();
    try {
      return evictor.remembers(account.keyHash(hash));
    } finally {
      lock.unlock();
    }
  }

  public void forget(Account<?, ?> account, int hash) {
    lock.lock();
    try {
      evictor.forget(account.keyHash(hash));
    } finally {
      lock.unlock();
    }
  }

  /** For a cache that has been emptied: the history takes all its keys for new ones. */
  public void forgetAll(Account<?, ?> account) {
    var removals = new PendingRemovals();
    lock.lock();
    try {
      drainWriteBuffer(removals);
      account.changeSalt();
      expiry.cancelIdleAlarm();
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  /** The budget's own figures, and no cache's. */
  public UsageSnapshot usage() {
    lock.lock();
    try {
      return UsageSnapshot.ofAccount(0, 0, OptionalLong.empty(), 0, 0, figures());
    } finally {
      lock.unlock();
    }
  }

  /** Reads all these accounts at one moment, so that their sum keeps to the limit as bytes move. */
  public List<UsageSnapshot> usage(List<? extends Account<?, ?>> accounts) {
    List<UsageSnapshot> usages = new ArrayList<>(accounts.size());
    lock.lock();
    try {
      Map<Long, BudgetFigures> figures = figures();
      for (Account<?, ?> account : accounts) {
        IntSummaryStatistics waiting = writeBuffer.weightsOf(account);
        long bytes =
            account.overhead.get() + (weighsBytes() ? account.weight + waiting.getSum() : 0);
        usages.add(
            UsageSnapshot.ofAccount(
                account.entries + waiting.getCount(),
                account.closed
                    ? bytes
                    : bytes + emptyCacheBytes + ledger.partOfCommonBytes(account),
                weighsBytes() ? OptionalLong.empty() : OptionalLong.of(limit),
                account.admissions + waiting.getCount(),
                evictor.estimatesTwiceTheCapacity() ? account.hitsAtTwiceTheLimit : Double.NaN,
                figures));
      }
      return usages;
    } finally {
      lock.unlock();
    }
  }

  /** What counts against the limit. */
  @GuardedBy("lock")
  long used() {
    return unit == Limit.Kind.BYTES
        ? ledger.weight()
            + ledger.openAccounts() * emptyCacheBytes
            + overhead.get()
            + ledger.commonBytes()
        : ledger.weight();
  }

  /**
   * Whether the weight would fit if all were evicted that can be, outside other caches' reserves.
   */
  @GuardedBy("lock")
  boolean couldFit(Account<?, ?> account, int weight) {
    long room = limit - ledger.heldWeight();
    if (unit == Limit.Kind.BYTES) {
      room -= ledger.openAccounts() * emptyCacheBytes + fixedOverhead.get();
      room -= BOOKKEEPING_OF_ONE_ENTRY + wheel.leastBytes(expiry.keepsTime());
      room -= historyRequired ? evictor.historyBytes() : 0;
    }
    return weight <= room - ledger.reserves.sum()
        || weight <= room - ledger.reserves.heldAgainst(account);
  }

  @GuardedBy("lock")
  private long excess() {
    return used() + promised + writeBuffer.room() - limit;
  }

  /** Decides whether an uncharged entry may be stored, makes room for it, and adds it. */
  @GuardedBy("lock")
  private ChargeResult admit(
      Account<?, ?> account,
      Entry<?, ?> entry,
      int weight,
      ChargeKind kind,
      PendingRemovals removals) {
    if (account.closed) {
      return ChargeResult.CLOSED;
    }
    entry.setWeight(weight);
    boolean newKey = kind != ChargeKind.UPDATE && kind != ChargeKind.HOLD;
    boolean held = unit == Limit.Kind.PINNED || kind == ChargeKind.HOLD;
    if (!held) {
      if (!couldFit(account, weight)) {
        return ChargeResult.TOO_LARGE;
      }
      if (kind == ChargeKind.SECOND_SIGHTING && !evictor.sight(account.keyHash(entry.hash))) {
        return ChargeResult.NOT_ADMITTED;
      }
      if (kind == ChargeKind.OFFER && !mayDisplaceOthers(account, entry, removals)) {
        return ChargeResult.NOT_ADMITTED;
      }
      if (account.closed) {
        return ChargeResult.CLOSED;
      }
      ledger.arrive(account, entry, newKey);
      if (!evictToFit(account, weight, removals)) {
        return ChargeResult.TOO_LARGE;
      }
      if (account.closed) {
        return ChargeResult.CLOSED;
      }
    }
    ledger.add(account, entry, held ? HELD : EVICTABLE, newKey);
    return ChargeResult.STORED;
  }

  /**
   * Two kinds of new entry get only free and expired room: a large one, until its key returns, and
   * one whose cache has more than its part of overdue entries. May unlock in between.
   */
  @GuardedBy("lock")
  private boolean mayDisplaceOthers(
      Account<?, ?> account, Entry<?, ?> entry, PendingRemovals removals) {
    boolean large =
        account.adaptive
            && unit == Limit.Kind.BYTES
            && entry.weight() > limit / PARTS_ALWAYS_STORED;
    int caches = ledger.openAccounts();
    boolean behind = caches > 1 && account.overdue.weight() * caches > backlog.bound();
    if (!large && !behind) {
      return true;
    }
    long keptForOthers = behind ? backlog.bound() / 2 : 0;
    for (int steps = 1; excess() + entry.weight() > 0; steps++) {
      if (!freeExpired(excess() + entry.weight(), keptForOthers, removals)) {
        return !behind && evictor.sight(account.keyHash(entry.hash));
      }
      if (steps % STEPS_PER_HOLD == 0) {
        completeUnlocked(removals);
      }
    }
    return true;
  }

  /**
   * Frees entries until the incoming weight fits or nothing is left to free. May unlock in between.
   *
   * @return whether it fits, leaving aside what is promised to other writers
   */
  @GuardedBy("lock")
  private boolean evictToFit(
      @Nullable Account<?, ?> writer, int incoming, PendingRemovals removals) {
    promised += incoming;
    try {
      int steps = 0;
      for (long excess; (excess = excess()) > 0; ) {
        boolean progress = freeOne(writer, excess, incoming, removals) || revokeStripes(removals);
        if (!progress && removals.isEmpty()) {
          return used() + incoming <= limit;
        }
        // With nothing left to evict, the pending removals may still shrink the tables.
        if (!progress || ++steps % STEPS_PER_HOLD == 0) {
          completeUnlocked(removals);
        }
      }
      return true;
    } finally {
      promised -= incoming;
    }
  }

  /** Takes one step towards room, from expired entries first. False if there is none to take. */
  @GuardedBy("lock")
  private boolean freeOne(
      @Nullable Account<?, ?> writer, long excess, int incoming, PendingRemovals removals) {
    if (freeExpired(excess, 0, removals)) {
      return true;
    }
    ledger.reserves.checkOneQueue();
    var victim = (Entry<?, ?>) evictor.victim(incoming);
    if (victim == null) {
      ledger.reserves.releaseOne(writer, used() > limit);
      victim = (Entry<?, ?>) evictor.victim(incoming);
    } else if (ledger.reserves.reclaim(ledger.accountOf(victim), victim)) {
      return true;
    }
    // A victim may be due within the present tick, which the wheel has not reached.
    if (victim != null && !expiry.expireIfDue(victim, removals)) {
      Account<?, ?> account = ledger.accountOf(victim);
      ledger.evict(account, victim);
      evicting = true;
      removals.add(Cause.EVICTED, account, victim);
    }
    return victim != null;
  }

  @GuardedBy("lock")
  private boolean freeExpired(long excess, long notLent, PendingRemovals removals) {
    return expiry.keepsTime()
        && (expiry.catchUp(removals) || ledger.lendOverdueRoom(excess, notLent));
  }

  /** Completes the removals so far, and so lets others have the lock for a while. */
  @GuardedBy("lock")
  private void completeUnlocked(PendingRemovals removals) {
    lock.unlock();
    try {
      removals.complete();
    } finally {
      lock.lock();
    }
  }

  private void touch(Entry<?, ?> entry) {
    boolean grown = false;
    lock.lock();
    try {
      if (entry.state() == EVICTABLE) {
        evictor.touch(entry);
        grown = excess() > 0;
      } else {
        entry.markHit(); // for its cache's reserve
      }
    } finally {
      lock.unlock();
    }
    if (grown) {
      trim(0);
    }
  }

  /** One hold's work, so that the reaper is fair to other budgets and the lock to writers. */
  private void onAlarm() {
    long now = ticker.now();
    var removals = new PendingRemovals();
    lock.lock();
    try {
      try {
        expiry.noteTime(now);
        expiry.onAlarmRung();
        drainWriteBuffer(removals);
        expiry.reap(STEPS_PER_HOLD, removals);
        evictToFit(null, 0, removals); // cascading may have grown the wheel
      } finally {
        if (ledger.openAccounts() > 0) {
          expiry.setAlarm();
        }
      }
    } finally {
      lock.unlock();
      removals.complete();
    }
  }

  @GuardedBy("lock")
  private void reapUntilCaughtUp(PendingRemovals removals) {
    while (!expiry.reap(STEPS_PER_HOLD, removals)) {
      completeUnlocked(removals);
    }
  }

  /** A writer that has waited for another gets a stripe, but only where entries go anyway. */
  @GuardedBy("lock")
  private void drainOwnStripe(boolean contended, PendingRemovals removals) {
    if (evicting && used() < limit - limit / 4) {
      revokeStripes(removals);
    }
    drainStripe(Striping.ofCurrentThread(), removals);
    if (writeBuffer.noteWriter() && contended && evicting) {
      writeBuffer.grantStripe(Math.max(1, ledger.weight() / Math.max(1, ledger.entries())), limit);
    }
  }

  @GuardedBy("lock")
  private void drainWriteBuffer(PendingRemovals removals) {
    for (long left = writeBuffer.granted(); left != 0; left &= left - 1) {
      drainStripe(Long.numberOfTrailingZeros(left), removals);
    }
  }

  /** Admits the stripe's entries within this hold of the lock, which their small room allows. */
  @GuardedBy("lock")
  private void drainStripe(int index, PendingRemovals removals) {
    Stripe stripe = writeBuffer.stripe(index);
    if (stripe == null) {
      return;
    }
    stripe.seal();
    expiry.syncIdleWheel();
    // An excess has a thread that is freeing it in steps, and will free this stripe's weight too.
    // So does the next charge for what is left after these steps: the room is set aside anyway.
    int steps = excess() <= 0 ? STEPS_PER_DRAIN : 0;
    for (Entry<?, ?> entry; (entry = stripe.first()) != null; ) {
      Account<?, ?> account = ledger.accountOf(entry);
      ledger.arrive(account, entry, /* newKey= */ true);
      long excess = excess() + entry.weight();
      while (excess > 0 && steps-- > 0 && freeOne(account, excess, entry.weight(), removals)) {
        excess = excess() + entry.weight();
      }
      stripe.removeFirst(); // before the step that could run out of memory half done
      ledger.add(account, entry, EVICTABLE, /* newKey= */ true);
    }
    writeBuffer.discardDrained(index);
  }

  /**
   * Drains the write buffer, and keeps its room until evictions begin again. Returns whether it had
   * any.
   */
  @GuardedBy("lock")
  private boolean revokeStripes(PendingRemovals removals) {
    boolean hadRoom = writeBuffer.granted() != 0;
    drainWriteBuffer(removals);
    writeBuffer.revokeAll();
    evicting = false;
    return hadRoom;
  }

  @GuardedBy("lock")
  private Map<Long, BudgetFigures> figures() {
    long bytes = unit == Limit.Kind.BYTES ? limit : 0;
    return Map.of(
        id,
        new BudgetFigures(
            bytes, evictor.historyBytes(), evictor.historySize(), evictor.historyCapacity()));
  }

  @SuppressWarnings("GuardedBy") // A stripe has its own monitor, which is the point of it.
  private boolean offerToWriteBuffer(Account<?, ?> account, Entry<?, ?> entry, int weight) {
    return writeBuffer.offer(account, entry, weight);
  }

  @SuppressWarnings("GuardedBy") // The flag is volatile.
  private boolean keepsTime() {
    return expiry.keepsTime();
  }
}
