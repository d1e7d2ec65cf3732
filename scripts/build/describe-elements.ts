import { readdirSync, readFileSync } from 'node:fs';
import * as analyzer from '@custom-elements-manifest/analyzer';
import { create } from '@custom-elements-manifest/analyzer/src/create.js';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import type { CustomElement, CustomElementDeclaration, Package } from 'custom-elements-manifest/schema.js';
import { attributeOf } from '../../elements/base/block-element.js';
import * as elements from '../../elements/elements.js';
import { builtInBlocks } from '../../registry/blocks/index.js';
import { typeText } from './type-text.js';

export type Described = CustomElementDeclaration & CustomElement & { tagName: string; module: string };

// Its syntax trees must come from its own version of TypeScript.
const { ts } = analyzer as unknown as { ts: typeof import('typescript') };

const tags = new Map(Object.entries(elements).map(([name, { tag }]) => [name, tag as string]));

/** Adds what the analyzer cannot read from a class: its tag, and the fields that come from its definition. */
function addDefinition(element: Described): void {
  element.tagName = tags.get(element.name)!;
  element.customElement = true;
  if (element.name === 'GenuiChat')
    element.superclass = { name: 'ChatElement', module: 'dist/elements/chat/chat-element.js' };
  const definition = builtInBlocks.find(({ tag }) => tag === element.tagName);
  if (!definition) return;
  element.superclass = { name: 'BlockElement', module: 'dist/elements/base/block-element.js' };
  delete element.mixins;
  for (const [name, schema] of Object.entries(definition.schema.properties ?? {})) {
    if (schema.role === 'blocks') continue;
    const field = { description: schema.description, type: { text: typeText(schema) } };
    (element.members ??= []).push({ kind: 'field', name, ...field });
    (element.attributes ??= []).push({ name: attributeOf(name), fieldName: name, ...field });
  }
}

const definitions: analyzer.Plugin = {
  name: 'definitions',
  moduleLinkPhase({ moduleDoc }) {
    moduleDoc.path = `dist/${moduleDoc.path!.replace(/\.ts$/, '.js')}`;
    for (const declaration of moduleDoc.declarations ?? [])
      if (tags.has(declaration.name)) addDefinition(declaration as Described);
  },
};

/** The content of custom-elements.json, and the public elements in it. */
export function describeElements(): { manifest: Package; described: Described[] } {
  const modules = readdirSync('elements', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .sort()
    .map((file) => `elements/${file.replaceAll('\\', '/')}`)
    .map((path) => ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.ES2022, true));
  const manifest = create({ modules, plugins: [...litPlugin(), definitions] });

  const described: Described[] = [];
  manifest.modules = manifest.modules.flatMap((module) => {
    const element = module.declarations?.find(({ name }) => tags.has(name)) as Described | undefined;
    if (!element) return [];
    element.members = element.members?.filter(
      (member) => !member.static && (member.privacy ?? 'public') === 'public',
    );
    described.push({ ...element, module: module.path });
    const declaration = { name: element.name, module: module.path };
    const exports = [
      { kind: 'js' as const, name: element.name, declaration },
      { kind: 'custom-element-definition' as const, name: element.tagName, declaration },
    ];
    return [{ ...module, declarations: [element], exports }];
  });
  return { manifest, described };
}
