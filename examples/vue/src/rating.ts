import { defineBlock } from 'genui-elements';
import { mountVue } from 'genui-elements/vue';
import StarRating from './StarRating.vue';

export const rating = defineBlock({
  kind: 'rating',
  description: 'A score out of five stars.',
  height: 24,
  schema: {
    type: 'object',
    properties: { label: { type: 'string' }, stars: { type: 'integer', minimum: 0, maximum: 5 } },
    required: ['label', 'stars'],
  },
  mount: mountVue(StarRating),
});
