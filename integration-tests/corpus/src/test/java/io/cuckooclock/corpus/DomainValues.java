package io.cuckooclock.corpus;

import static io.cuckooclock.corpus.Data.text;
import static io.cuckooclock.corpus.Data.texts;
import static io.cuckooclock.corpus.Sample.fixed;
import static io.cuckooclock.corpus.Sample.kept;
import static io.cuckooclock.corpus.Sample.mutable;

import io.cuckooclock.corpus.Sample.Outcome;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.javamoney.moneta.FastMoney;
import org.javamoney.moneta.Money;
import org.joda.money.BigMoney;
import org.joda.money.CurrencyUnit;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.Days;
import org.joda.time.Interval;
import org.joda.time.MutableDateTime;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Signal;
import reactor.util.context.Context;
import reactor.util.function.Tuples;

/** Joda, JavaMoney, Reactor, and beans as Lombok generates them. */
@SuppressWarnings("serial")
final class DomainValues {
  private static final DateTimeZone ZURICH = DateTimeZone.forID("Europe/Zurich");

  private DomainValues() {}

  /** A base class that its author did not make serializable. */
  static class Audited {
    final List<String> history = new ArrayList<>();
  }

  /** {@code @Data}. */
  static class Customer extends Audited implements Serializable {
    private String name;
    private transient Function<String, String> greeting = name -> "Dear " + name;

    @Override
    public final boolean equals(Object other) {
      return other instanceof Customer customer && name.equals(customer.name);
    }

    @Override
    public final int hashCode() {
      return 59 + name.hashCode();
    }

    @Override
    public String toString() {
      return greeting.apply(name) + history;
    }
  }

  /** {@code @Value}, with a {@code @Singular} list. */
  static final class Invoice {
    private final DateTime issued;
    private final List<String> lines;

    Invoice(DateTime issued, List<String> lines) {
      this.issued = issued;
      this.lines = Collections.unmodifiableList(new ArrayList<>(lines));
    }

    @Override
    public String toString() {
      return issued + " " + lines;
    }
  }

  /** {@code @Getter(lazy = true)}. */
  static final class Report {
    final AtomicReference<Object> summary = new AtomicReference<>();
  }

  static List<Sample<?>> all() {
    return List.of(
        kept("Joda's DateTime", DomainValues::dateTime, time -> time.plusMonths(6)),
        kept("Joda's DateTime at an offset", i -> new DateTime(i, DateTimeZone.forOffsetHours(2))),
        kept("Joda's LocalDate", i -> dateTime(i).toLocalDate(), date -> date.plusDays(1)),
        kept("Joda's LocalDateTime", i -> dateTime(i).toLocalDateTime()),
        kept("Joda's LocalTime", i -> dateTime(i).toLocalTime()),
        kept("Joda's YearMonth", i -> new org.joda.time.YearMonth(i, 1)),
        kept("Joda's Instant", i -> dateTime(i).toInstant()),
        kept("Joda's Duration", org.joda.time.Duration::standardSeconds),
        kept("Joda's Period", org.joda.time.Period::days),
        kept("Joda's Days", Days::days),
        kept("Joda's Interval", i -> new Interval(dateTime(0), dateTime(i))),
        mutable(
            "Joda's MutableDateTime", i -> new MutableDateTime(i, ZURICH), time -> time.addDays(1)),
        kept(
            "Joda's Money",
            i -> org.joda.money.Money.ofMinor(CurrencyUnit.CHF, i),
            money -> money.plusMajor(1)),
        kept("Joda's BigMoney", i -> BigMoney.ofScale(CurrencyUnit.EUR, i, 5)),
        kept("JavaMoney's Money", i -> Money.of(i, "CHF"), money -> money.add(Money.of(1, "CHF"))),
        kept("JavaMoney's FastMoney", i -> FastMoney.of(i, "EUR"), money -> money.multiply(2)),
        fixed("Mono.just", i -> Mono.just(text(i)), Mono::block),
        kept("Mono.empty", i -> Mono.empty(), Mono::block),
        fixed("a mapped Mono", i -> Mono.just(text(i)).map(String::length), Mono::block),
        mutable(
            "a Mono of a list",
            i -> Mono.just(texts(i)),
            Mono::block,
            mono -> mono.block().clear()),
        fixed("a cached Mono", i -> Mono.just(text(i)).cache(), Mono::block),
        fixed(
            "Flux.fromIterable",
            i -> Flux.fromIterable(texts(i)),
            flux -> flux.collectList().block()),
        kept("Reactor's tuple", i -> Tuples.of(text(i), i)),
        kept("Reactor's Context", i -> Context.of("user", text(i))),
        fixed("Reactor's Signal", i -> Signal.next(text(i))),
        mutable("a data bean", DomainValues::customer, customer -> customer.history.clear()),
        mutable(
            "a set of data beans",
            i -> Collections.synchronizedSet(new HashSet<>(Set.of(customer(i)))),
            set -> set.iterator().next().history.clear()),
        fixed("a value bean", i -> new Invoice(dateTime(i), texts(i))),
        fixed("lazy getter", i -> new Report(), report -> report.summary).that(Outcome.WARNS));
  }

  static DateTime dateTime(int number) {
    return new DateTime(number * 1_000L, ZURICH);
  }

  private static Customer customer(int number) {
    Customer customer = new Customer();
    customer.name = text(number);
    customer.history.addAll(texts(number));
    return customer;
  }
}
