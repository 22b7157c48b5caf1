package io.cuckooclock.internal.copying;

import static org.assertj.core.api.Assertions.assertThat;

import io.cuckooclock.internal.objects.InACache;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ReferencesTest extends InACache {
  static final class Labelled extends WeakReference<Object> {
    final StringBuilder label = new StringBuilder("label");

    Labelled(Object referent) {
      super(referent);
    }
  }

  static final class Node {
    Reference<Object> before;
    final List<String> names = new ArrayList<>(List.of("a"));
    Reference<Object> after;
    Reference<Object> self;
  }

  @Test
  void aReferenceIntoTheValueLeadsIntoTheCopy() {
    for (Function<Object, Reference<Object>> kind :
        List.<Function<Object, Reference<Object>>>of(
            SoftReference::new, WeakReference::new, Labelled::new)) {
      Node node = new Node();
      node.before = kind.apply(node.names);
      node.after = kind.apply(node.names);
      node.self = kind.apply(node);

      Node hit = hit(node);

      assertThat(hit.before.get()).isSameAs(hit.names).isNotSameAs(node.names);
      assertThat(hit.after.get()).isSameAs(hit.names);
      assertThat(hit.self.get()).isSameAs(hit);
      assertThat(hit.self).hasSameClassAs(node.self);
    }
  }

  @Test
  void whatIsOnlySoftlyHeldIsCopiedAndCharged() {
    byte[] bytes = new byte[10_000];

    assertThat(hit(new SoftReference<>(bytes)).get()).isEqualTo(bytes).isNotSameAs(bytes);
    assertThat(charge(cache(), 1, new SoftReference<>(bytes))).isGreaterThan(bytes.length);
  }

  @Test
  void whatAnotherOwnerKeepsAliveIsNeither() {
    byte[] bytes = new byte[10_000];

    assertThat(hit(new WeakReference<>(bytes)).get()).isSameAs(bytes);
    assertThat(charge(cache(), 1, new WeakReference<>(bytes))).isLessThan(100);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aReferentThatCannotBeCopiedDoesNotFailThePut() {
    Node node = new Node();
    InputStream stream = new ByteArrayInputStream(new byte[1]);
    node.before = new SoftReference<>(stream);
    node.after = new SoftReference<>(node.names);

    Node hit = hit(node);

    assertThat(hit.before.get()).isSameAs(stream);
    assertThat(hit.after.get()).isSameAs(hit.names);
  }
}
