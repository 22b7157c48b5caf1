package io.cuckooclock.corpus;

import static io.cuckooclock.corpus.Data.age;
import static io.cuckooclock.corpus.Data.dates;
import static io.cuckooclock.corpus.Data.pairs;
import static io.cuckooclock.corpus.Data.text;
import static io.cuckooclock.corpus.Data.texts;
import static io.cuckooclock.corpus.Sample.fixed;
import static io.cuckooclock.corpus.Sample.kept;
import static io.cuckooclock.corpus.Sample.mutable;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.cache.support.NullValue;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.SliceImpl;
import org.springframework.data.domain.Sort;
import org.springframework.data.geo.Point;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;
import org.springframework.hateoas.CollectionModel;
import org.springframework.hateoas.EntityModel;
import org.springframework.hateoas.Link;
import org.springframework.hateoas.PagedModel;
import org.springframework.hateoas.RepresentationModel;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.user.DefaultOAuth2User;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.ui.ModelMap;
import org.springframework.util.LinkedCaseInsensitiveMap;
import org.springframework.util.unit.DataSize;
import org.springframework.web.util.UriComponentsBuilder;

/** Spring's web, data, security and HATEOAS values. */
@SuppressWarnings({
  "ReferenceEquality",
  "JavaUtilDate"
}) // applications do compare these constants so
final class SpringValues {
  private static final SpelAwareProxyProjectionFactory PROJECTIONS =
      new SpelAwareProxyProjectionFactory();

  private SpringValues() {}

  public interface Summary {
    String getName();

    void setName(String name);

    List<String> getTags();

    default String describe() {
      return getName() + getTags();
    }
  }

  public interface Computed {
    @Value("#{target.name + ' has ' + target.tags.size()}")
    String getLabel();
  }

  public static class Product {
    private final String name;
    private final List<String> tags;

    Product(int number) {
      name = text(number);
      tags = texts(number, 3);
    }

    public String getName() {
      return name;
    }

    public List<String> getTags() {
      return tags;
    }
  }

  /** As applications write their own. */
  static final class Resource extends RepresentationModel<Resource> implements Serializable {
    private static final long serialVersionUID = 1L;
  }

  static List<Sample<?>> all() {
    return List.of(
        mutable(
            "ResponseEntity",
            SpringValues::response,
            entity ->
                entity
                    + " "
                    + entity.getHeaders().getContentType()
                    + entity.getHeaders().get("etag"),
            entity -> entity.getBody().clear()),
        mutable(
            "a ResponseEntity of bytes",
            i -> ResponseEntity.ok(new byte[i]),
            entity -> entity.getBody()[0],
            entity -> entity.getBody()[0]++),
        fixed("an empty ResponseEntity", i -> ResponseEntity.notFound().build()),
        mutable(
            "HttpHeaders",
            i -> HttpHeaders.copyOf(response(i).getHeaders()),
            headers -> headers.add("etag", "b")),
        kept(
            "MediaType",
            i -> new MediaType("text", "v" + i, StandardCharsets.UTF_8),
            MediaType::getCharset),
        kept("a constant MediaType", i -> MediaType.APPLICATION_JSON),
        kept("HttpMethod", i -> HttpMethod.GET),
        mutable(
            "ProblemDetail",
            i -> ProblemDetail.forStatusAndDetail(HttpStatus.GONE, text(i)),
            problem -> problem.setTitle("other")),
        fixed("ResponseCookie", i -> ResponseCookie.from("id", "v" + i).path("/").build()),
        fixed(
            "UriComponents",
            i -> UriComponentsBuilder.fromUriString("https://example.com/{a}?b=" + i).build(),
            uri -> uri.expand("x")),
        mutable(
            "ByteArrayResource",
            i -> new ByteArrayResource(new byte[i]),
            resource -> resource.getByteArray()[0],
            resource -> resource.getByteArray()[0]++),
        mutable(
            "LinkedCaseInsensitiveMap",
            SpringValues::row,
            row -> row + row.get("1000 ITEM 1"),
            Map::clear),
        mutable(
            "ModelMap",
            i -> new ModelMap("texts", texts(i)),
            model -> ((List<?>) model.get("texts")).clear()),
        kept("DataSize", DataSize::ofBytes),
        kept("NullValue", i -> NullValue.INSTANCE),
        fixed("SimpleKey", i -> new SimpleKey(text(i), i)),
        mutable(
            "Page",
            i -> new PageImpl<>(dates(i), PageRequest.of(1, 2, Sort.by("name")), 40),
            page -> page.getContent() + " " + page.nextPageable(),
            page -> age(page.getContent().get(0))),
        fixed(
            "an unpaged Page",
            i -> new PageImpl<>(texts(i)),
            page -> page.getPageable().equals(Pageable.unpaged())),
        fixed(
            "Slice",
            i -> new SliceImpl<>(texts(i), PageRequest.of(0, 20), true),
            slice -> slice.getContent() + " " + (slice.getSort() == Sort.unsorted())),
        fixed("Sort", i -> Sort.by(text(i)).descending()),
        kept("Point", i -> new Point(i, 2)),
        mutable(
            "a projection of a map",
            SpringValues::projection,
            Summary::describe,
            summary -> summary.setName("other")),
        fixed(
            "a projection of a bean",
            i ->
                used(
                    PROJECTIONS.createProjection(Summary.class, new Product(i)), Summary::describe),
            Summary::describe),
        fixed(
            "an open projection",
            i ->
                used(
                    PROJECTIONS.createProjection(Computed.class, new Product(i)),
                    Computed::getLabel),
            Computed::getLabel),
        mutable(
            "Spring Security's User",
            SpringValues::user,
            user -> user.getPassword() + user.getAuthorities(),
            User::eraseCredentials),
        mutable(
            "an authentication",
            SpringValues::authentication,
            token -> token.getCredentials() + token.getName() + token.isAuthenticated(),
            UsernamePasswordAuthenticationToken::eraseCredentials),
        mutable(
            "SecurityContext",
            i -> new SecurityContextImpl(authentication(i)),
            context -> context.setAuthentication(null)),
        fixed("authorities", i -> AuthorityUtils.createAuthorityList(texts(i))),
        fixed(
            "Jwt",
            i ->
                Jwt.withTokenValue(text(i))
                    .header("alg", "none")
                    .subject(text(i))
                    .audience(texts(i))
                    .issuedAt(Instant.EPOCH)
                    .build(),
            jwt -> jwt.getSubject() + jwt.getAudience() + jwt.getIssuedAt()),
        fixed(
            "OAuth2AccessToken",
            i ->
                new OAuth2AccessToken(
                    OAuth2AccessToken.TokenType.BEARER, text(i), Instant.EPOCH, Instant.MAX),
            token ->
                token.getTokenValue()
                    + (token.getTokenType() == OAuth2AccessToken.TokenType.BEARER)),
        fixed(
            "OAuth2User",
            i ->
                new DefaultOAuth2User(
                    AuthorityUtils.createAuthorityList("USER"), Map.of("sub", text(i)), "sub")),
        fixed("Link", i -> Link.of("/orders/" + i, "orders")),
        fixed("a templated Link", i -> Link.of("/orders/" + i + "{?page}"), link -> link.expand(2)),
        mutable(
            "EntityModel",
            i -> EntityModel.of(new Date(i), Link.of("/a/" + i)),
            EntityModel::removeLinks),
        mutable(
            "CollectionModel",
            i -> CollectionModel.of(texts(i), Link.of("/a/" + i)),
            CollectionModel::removeLinks),
        mutable(
            "PagedModel",
            i ->
                PagedModel.of(texts(i), new PagedModel.PageMetadata(20, 0, 40), Link.of("/a/" + i)),
            PagedModel::removeLinks),
        mutable(
            "a serializable RepresentationModel",
            i -> new Resource().add(Link.of("/a/" + i)),
            Resource::removeLinks));
  }

  static Summary projection(int number) {
    Map<String, Object> row = new HashMap<>(Map.of("name", text(number), "tags", texts(number, 3)));
    return PROJECTIONS.createProjection(Summary.class, row);
  }

  /** A projection fills caches of its own once it is called. */
  private static <T> T used(T projection, Function<T, String> use) {
    return use.apply(projection).isEmpty() ? null : projection;
  }

  private static ResponseEntity<List<String>> response(int number) {
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_JSON)
        .cacheControl(CacheControl.noCache())
        .eTag("v" + number)
        .body(texts(number));
  }

  private static Map<String, String> row(int number) {
    Map<String, String> row = new LinkedCaseInsensitiveMap<>();
    row.putAll(pairs(number));
    return row;
  }

  private static User user(int number) {
    return new User(text(number), "secret " + number, AuthorityUtils.createAuthorityList("A", "B"));
  }

  private static UsernamePasswordAuthenticationToken authentication(int number) {
    User user = user(number);
    return UsernamePasswordAuthenticationToken.authenticated(user, "secret", user.getAuthorities());
  }
}
