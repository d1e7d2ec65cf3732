import { ApplicationRef, Component, createComponent, inject, input } from '@angular/core';
import { defineBlock } from 'genui-elements';

@Component({
  selector: 'app-rating',
  template: `{{ label() }}: {{ '★'.repeat(stars()).padEnd(5, '☆') }}`,
})
export class Rating {
  readonly label = input.required<string>();
  readonly stars = input.required<number>();
}

export const ratingBlock = (app = inject(ApplicationRef)) =>
  defineBlock({
    kind: 'rating',
    description: 'A score out of five stars.',
    height: 24,
    schema: {
      type: 'object',
      properties: { label: { type: 'string' }, stars: { type: 'integer', minimum: 0, maximum: 5 } },
      required: ['label', 'stars'],
    },
    mount(hostElement, first) {
      const component = createComponent(Rating, { hostElement, environmentInjector: app.injector });
      const update = (props: object) =>
        Object.entries(props).forEach(([name, value]) => component.setInput(name, value));
      update(first);
      app.attachView(component.hostView);
      return { update, unmount: () => component.destroy() };
    },
  });
