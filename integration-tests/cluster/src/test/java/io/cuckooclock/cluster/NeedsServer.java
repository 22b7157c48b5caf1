package io.cuckooclock.cluster;

import io.cuckooclock.support.Server;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips tests where no server is installed, unless {@code -DrequireServer=true} forbids that. */
final class NeedsServer implements ExecutionCondition {
  private static final String ADVICE =
      "The tests of several nodes need valkey-server or redis-server on the PATH"
          + " (apt-get install redis-server).";
  private static final AtomicBoolean ADVISED = new AtomicBoolean();

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    if (Server.program().isPresent()) {
      return ConditionEvaluationResult.enabled("A server is installed.");
    }
    if (Boolean.getBoolean("requireServer")) {
      throw new IllegalStateException(ADVICE);
    }
    if (!ADVISED.getAndSet(true)) {
      System.out.println("Skipped. " + ADVICE);
    }
    return ConditionEvaluationResult.disabled(ADVICE);
  }
}
