import * as z from "zod/mini";

/** Attaches the sentence that editors and `session-audit init` show for a key. It gives a copy, since keys share schemas. */
export function described<T extends z.ZodMiniType>(description: string, schema: T): T {
  return schema.check(z.describe(description));
}

/** A key with a default value. */
export function setting<T extends z.ZodMiniType>(
  description: string,
  schema: T,
  fallback: z.core.util.NoUndefined<z.output<T>>,
): z.ZodMiniDefault<T> {
  return described(description, z._default(schema, fallback));
}

/** A key that may be left out. */
export function optionalSetting<T extends z.ZodMiniType>(description: string, schema: T): z.ZodMiniOptional<T> {
  return described(description, z.optional(schema));
}

/** A group of keys, all of which have defaults or may be left out. */
export function section<Shape extends z.core.$ZodShape>(
  description: string,
  shape: Shape,
): z.ZodMiniPrefault<z.ZodMiniObject<Shape, z.core.$strict>> {
  const keys = z.strictObject(shape) as z.ZodMiniObject<Shape, z.core.$strict>;
  return described(description, z.prefault(keys, {} as z.input<typeof keys>));
}
