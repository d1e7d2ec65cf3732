import { defineBlock } from 'genui-elements';
import { createRoot } from 'react-dom/client';

function Rating({ label, stars }: { label: string; stars: number }) {
  return (
    <div>
      {label}: {'★'.repeat(stars).padEnd(5, '☆')}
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
  mount(container, props) {
    const root = createRoot(container);
    root.render(<Rating {...props} />);
    return { update: (next) => root.render(<Rating {...next} />), unmount: () => root.unmount() };
  },
});
