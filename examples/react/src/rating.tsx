import { defineBlock } from 'genui-elements';
import { mountReact, useViewState } from 'genui-elements/react';
import { createContext, useContext } from 'react';

export const Shop = createContext('no shop');

function Rating({ label, stars }: { label: string; stars: number }) {
  const [agreed, setAgreed] = useViewState('agreed', false);
  return (
    <div>
      {label}: {'★'.repeat(stars).padEnd(5, '☆')} at {useContext(Shop)}{' '}
      <label>
        <input type="checkbox" checked={agreed} onChange={() => setAgreed(!agreed)} /> I agree
      </label>
    </div>
  );
}

export const rating = defineBlock({
  kind: 'rating',
  description: 'A score out of five stars.',
  height: 24,
  schema: {
    type: 'object',
    properties: { label: { type: 'string' }, stars: { type: 'integer', minimum: 0, maximum: 5 } },
    required: ['label', 'stars'],
  },
  mount: mountReact(Rating),
});
