<script setup lang="ts">
import { createRegistry, definePageAction } from 'genui-elements';
import 'genui-elements/define';
import { BlockOutlet } from 'genui-elements/vue';
import { provide, ref } from 'vue';
import { scriptedAnswer } from '../../scripted-answer';
import { rating } from './rating';

const answer = ref(JSON.stringify({ type: 'card', title: 'This answer came with the page' }));
const streaming = ref(false);
const saved = ref('nothing');
const status = ref('');

provide('shop', 'Birch & Co');

const registry = createRegistry({ blocks: [rating] });
const actions = {
  save: definePageAction({
    description: 'Saves a product for later.',
    params: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
    run: ({ sku }) => void (saved.value = sku),
  }),
};

async function ask() {
  answer.value = '';
  streaming.value = true;
  for await (const piece of scriptedAnswer()) answer.value += piece;
  streaming.value = false;
}
</script>

<template>
  <p><button :disabled="streaming" @click="ask">Ask</button> Saved: {{ saved }}</p>
  <BlockOutlet
    ><genui-stream
      :value="answer"
      :streaming
      :registry
      :actions
      @genui-commit="status = `Committed: ${$event.detail.reason}`"
  /></BlockOutlet>
  <p>{{ status }}</p>
</template>
