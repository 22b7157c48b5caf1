package io.cuckooclock.hibernate.model;

import jakarta.persistence.Cacheable;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.OrderColumn;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;

/** An entity with the usual kinds of attribute, a natural id and two collections. */
@Entity
@Cacheable
@NaturalIdCache
public class Member {
  public static final String RATINGS = Member.class.getName() + ".ratings";
  public static final String LOANS = Member.class.getName() + ".loans";

  public enum Tier {
    CHILD,
    ADULT
  }

  @Embeddable
  public record Address(String street, String town) {}

  @Id public long id;

  @NaturalId(mutable = true)
  public String email;

  public String nickname;
  public Tier tier;
  public LocalDate joined;
  public BigDecimal balance;
  public UUID card;
  public byte[] photo;
  public Address address;

  @ElementCollection
  @OrderColumn
  @Convert(converter = PausingConverter.class)
  public List<Integer> ratings = new ArrayList<>();

  /** One-way and mandatory, which puts one of Hibernate's sentinels into each loan's state. */
  @OneToMany(cascade = CascadeType.ALL)
  @JoinColumn(name = "borrower", nullable = false)
  @OrderBy("id.book")
  public List<Loan> loans = new ArrayList<>();

  /** Returns the same new member every time, with id 1. */
  public static Member sample() {
    var member = new Member();
    member.id = 1;
    member.email = "ada@example.org";
    member.tier = Tier.ADULT;
    member.joined = LocalDate.of(2020, 2, 29);
    member.balance = new BigDecimal("12.50");
    member.card = new UUID(1, 2);
    member.photo = new byte[] {1, 2, 3};
    member.address = new Address("1 High Street", "Triberg");
    member.ratings.addAll(List.of(5, 3));
    member.loans.addAll(List.of(Loan.of(10, 1), Loan.of(20, 2)));
    return member;
  }
}
