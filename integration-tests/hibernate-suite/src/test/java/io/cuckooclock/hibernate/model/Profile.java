package io.cuckooclock.hibernate.model;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.sql.Timestamp;
import java.util.Map;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** Values that a caller can change in place. */
@Entity
public class Profile {
  @Id public long id;
  public byte[] avatar;
  public Timestamp lastSeen;

  @JdbcTypeCode(SqlTypes.JSON)
  public Map<String, String> preferences;
}
