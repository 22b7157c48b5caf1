package io.cuckooclock.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.enhance.spi.Enhancer;
import org.hibernate.bytecode.internal.BytecodeProviderInitiator;

/** Enhances two of the entities in a folder of classes, with the Hibernate that the tests use. */
public final class Enhancement {
  private Enhancement() {}

  public static void main(String[] args) throws IOException {
    Enhancer enhancer =
        BytecodeProviderInitiator.buildDefaultBytecodeProvider()
            .getEnhancer(new DefaultEnhancementContext());
    for (String entity : List.of("Article", "Note")) {
      String name = Enhancement.class.getPackageName() + ".model." + entity;
      Path file = Path.of(args[0], name.replace('.', '/') + ".class");
      byte[] enhanced = enhancer.enhance(name, Files.readAllBytes(file));
      if (enhanced != null) { // an earlier build has not done so
        Files.write(file, enhanced);
      }
    }
  }
}
