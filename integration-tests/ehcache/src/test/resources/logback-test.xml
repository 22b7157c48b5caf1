<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %logger: %message%n</pattern></encoder>
  </appender>
  <logger name="org.ehcache" level="ERROR"/>
  <root level="INFO"><appender-ref ref="console"/></root>
</configuration>
