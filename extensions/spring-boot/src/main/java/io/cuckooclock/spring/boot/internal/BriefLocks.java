package io.cuckooclock.spring.boot.internal;

import java.util.List;
import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/**
 * Tells BlockHound, where an application has it, of the locks that a call may briefly park on. They
 * guard bookkeeping, as monitors would, which BlockHound does not see. Waiting for a key or for a
 * listener is still reported.
 */
public final class BriefLocks implements BlockHoundIntegration {
  /** Each is a class below {@code io.cuckooclock.internal}, and a method of it. */
  static final List<String> METHODS =
      List.of(
          "budget.BudgetLock#lock",
          "events.Mailbox#post",
          "expiry.Reaper$Alarm#ringWithin",
          "loading.LimitedExecutor#execute",
          "manager.Caches#createIfAbsent", // once for each cache that is made on demand
          "manager.ManagerThreads#execute");

  /** For {@link java.util.ServiceLoader}. */
  public BriefLocks() {}

  @Override
  public void applyTo(BlockHound.Builder builder) {
    for (String method : METHODS) {
      int split = method.indexOf('#');
      builder.allowBlockingCallsInside(
          "io.cuckooclock.internal." + method.substring(0, split), method.substring(split + 1));
    }
  }
}
