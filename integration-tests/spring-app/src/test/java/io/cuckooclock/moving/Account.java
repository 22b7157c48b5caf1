package io.cuckooclock.moving;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = Account.REGION)
public class Account {
  static final String REGION = "accounts";

  @Id long id = 1;
  String owner = "";
}
