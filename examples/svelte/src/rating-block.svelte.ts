import { defineBlock } from 'genui-elements';
import { mount, unmount } from 'svelte';
import Rating from './Rating.svelte';

export const rating = defineBlock({
  kind: 'rating',
  description: 'A score out of five stars.',
  height: 24,
  schema: {
    type: 'object',
    properties: { label: { type: 'string' }, stars: { type: 'integer', minimum: 0, maximum: 5 } },
    required: ['label', 'stars'],
  },
  mount(target, first) {
    const props = $state(first);
    const component = mount(Rating, { target, props });
    return { update: (next) => Object.assign(props, next), unmount: () => unmount(component) };
  },
});
