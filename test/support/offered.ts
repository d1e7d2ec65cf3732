/** The line that describes each block in the tool's schema, by kind. */
export function signaturesIn(schema): Record<string, string> {
  const lines = (schema.properties.blocks.description ?? '').matchAll(/^([a-z][\w-]*)(\{.*)$/gm);
  return Object.fromEntries([...lines].map(([, kind, signature]) => [kind, signature]));
}

export const kindsIn = (schema): string[] => Object.keys(signaturesIn(schema));
