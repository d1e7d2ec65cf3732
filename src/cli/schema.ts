import { Command, Option } from 'commander';
import { defaultRegistry } from '../../registry/blocks/index.js';
import type { Offer } from '../../registry/tool/offer.js';
import { toolPrompt } from '../../registry/tool/prompt.js';
import { toolSpec, type ToolSpec } from '../../registry/tool/spec.js';
import { fineGrainedFlag } from '../providers/bedrock/request.js';
import { traitsOf } from '../providers/bedrock/traits.js';
import type { HandlerOptions } from '../server/options.js';
import { loadConfig } from './config.js';

/** Each gives fields of that API's request. Strict mode is off, since the schema has optional fields. */
const formats = {
  bedrock: ({ name, description, schema }, prompt, model) => ({
    system: [{ text: prompt }],
    toolConfig: { tools: [{ toolSpec: { name, description, inputSchema: { json: schema } } }] },
    // Without it Claude sends all the blocks in one piece. Other families refuse it.
    ...(traitsOf(model).fineGrainedStreaming && {
      additionalModelRequestFields: { anthropic_beta: [fineGrainedFlag] },
    }),
  }),
  anthropic: ({ name, description, schema }, prompt) => ({
    system: prompt,
    tools: [{ name, description, input_schema: schema, eager_input_streaming: true }],
  }),
  openai: ({ name, description, schema }, prompt) => ({
    messages: [{ role: 'system', content: prompt }],
    tools: [{ type: 'function', function: { name, description, parameters: schema, strict: false } }],
  }),
  'openai-responses': ({ name, description, schema }, prompt) => ({
    instructions: prompt,
    tools: [{ type: 'function', name, description, parameters: schema, strict: false }],
  }),
  gemini: ({ name, description, schema }, prompt) => ({
    systemInstruction: { parts: [{ text: prompt }] },
    tools: [{ functionDeclarations: [{ name, description, parametersJsonSchema: schema }] }],
  }),
} satisfies Record<string, (tool: ToolSpec, prompt: string, model: string) => object>;

interface SchemaFlags {
  format: keyof typeof formats;
  model?: string;
  config?: string;
  kinds?: string[];
}

/** What the handler would offer with these options. Data that depends on the request is left unnamed. */
async function offerOf(
  { registry = defaultRegistry, actions, data }: HandlerOptions,
  kinds?: string[],
): Promise<Offer> {
  const unknown = kinds?.find((kind) => !registry.find(kind));
  if (unknown)
    throw new Error(
      `There is no block "${unknown}". There are: ${registry.blocks.map(({ kind }) => kind).join(', ')}.`,
    );
  const [{ offerActions }, { offerData }] = await Promise.all([
    import('../server/actions/index.js'),
    import('../server/data/data-sets.js'),
  ]);
  return {
    registry,
    kinds: kinds?.map((kind) => registry.find(kind)!.kind),
    actions: actions && offerActions(actions),
    data: data && (await offerData(typeof data === 'function' ? {} : data)),
  };
}

export function schemaCommand(): Command {
  return new Command('schema')
    .description("print the tool and its prompt, as fields of a provider's request")
    .addOption(
      new Option('--format <api>', 'the API to write for').choices(Object.keys(formats)).default('bedrock'),
    )
    .option('--model <id>', 'the Bedrock model to write for (default: any Claude)')
    .option('--config <file>', 'take the registry, actions, data and system prompt from this file')
    .option('--kinds <kind...>', 'offer only these blocks')
    .action(async ({ format, model = 'claude', config: path, kinds }: SchemaFlags) => {
      const config = await loadConfig(path);
      const offer = await offerOf(config, kinds);
      const prompt = [typeof config.system === 'string' && config.system, toolPrompt(offer)]
        .filter(Boolean)
        .join('\n\n');
      console.log(JSON.stringify(formats[format](toolSpec(offer), prompt, model), null, 2));
    });
}
