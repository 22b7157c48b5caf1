cuckooclock:
  budget: 64MB
  cache:
    "*":
      expire-after-write: 1h
    "[shop:*]":
      max-entries: 1000
spring:
  cache:
    cache-names: shop:entities
