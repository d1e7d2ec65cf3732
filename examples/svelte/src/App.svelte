<script lang="ts">
  import { createRegistry, definePageAction, type GenuiStream } from 'genui-elements';
  import { scriptedAnswer } from '../../scripted-answer';
  import { rating } from './rating-block.svelte';

  let stream: GenuiStream;
  let saved = $state('nothing');
  let status = $state('');

  const registry = createRegistry({ blocks: [rating] });
  const actions = {
    save: definePageAction({
      description: 'Saves a product for later.',
      params: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
      run: ({ sku }) => void (saved = sku),
    }),
  };
</script>

<p><button onclick={() => stream.consume(scriptedAnswer())}>Ask</button> Saved: {saved}</p>
<genui-stream
  bind:this={stream}
  {registry}
  {actions}
  ongenui-commit={({ detail }) => (status = `Committed: ${detail.reason}`)}
></genui-stream>
<p>{status}</p>
