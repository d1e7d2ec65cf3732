import { letBlock } from '../../registry/blocks/let.js';
import type { BlockDefinition } from '../../registry/definition.js';
import { Lazy } from '../../registry/lazy.js';
import { registryOf, type Registry, type RegistryOptions } from '../../registry/registry.js';
import { attributeOf, blockBase } from '../base/block-element.js';
import { placeholder } from '../base/placeholder.js';
import type { ElementClass } from '../base/register.js';
import { blockEntries } from './entries.generated.js';
import type { BlockElementClass, BlockEntry } from './entry.js';

function prepare(entry: BlockEntry): { definition: BlockDefinition; element: ElementClass } {
  if (!('outline' in entry)) return { definition: entry.definition, element: entry };
  const element = new Lazy(
    async () =>
      Object.values(await entry.load()).find((exported) => exported.definition) as BlockElementClass,
  );
  const whole = new Lazy(async () => (await element.load()).definition);
  const tag = `genui-${attributeOf(entry.outline.kind)}`;
  const definition = { ...entry.outline, tag, description: '', whole };
  return { definition, element: placeholder(blockBase(definition), element, definition.height) };
}

const blocks = /* @__PURE__ */ blockEntries.map(prepare);

/** The class to register for each built-in block. */
export const blockElements = (): ElementClass[] => blocks.map(({ element }) => element);

/** As `createRegistry`, but most built-in blocks load on first use. It cannot describe them to a model. */
export const createPageRegistry = (options?: RegistryOptions): Registry =>
  registryOf([...blocks.map(({ definition }) => definition), letBlock], options);

export const pageRegistry: Registry = /* @__PURE__ */ createPageRegistry();
