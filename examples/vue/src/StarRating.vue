<script setup lang="ts">
import { useViewState } from 'genui-elements/vue';
import { inject } from 'vue';

defineProps<{ label: string; stars: number }>();
const shop = inject('shop', 'no shop');
const agreed = useViewState('agreed', false);
</script>

<template>
  <div>
    {{ label }}: {{ '★'.repeat(stars).padEnd(5, '☆') }} at {{ shop }}
    <label><input v-model="agreed" type="checkbox" /> I agree</label>
  </div>
</template>
