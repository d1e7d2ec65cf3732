/** Safari ends a composition before the key that ends it goes down. Only the key's code tells it apart. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

export const isSubmitKey = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !isComposing(event);

export const isCancelKey = (event: KeyboardEvent): boolean => event.key === 'Escape' && !isComposing(event);
