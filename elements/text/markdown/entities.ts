import { html, render } from 'lit';

const entity = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

const decoded = new Map<string, string>();

/**
 * The browser knows all 2,000 names, and Lit's template parser is the way to ask it under Trusted Types.
 * `reference` matches `entity`, so it cannot hold markup.
 */
function decode(reference: string): string {
  if (!decoded.has(reference)) {
    const holder = document.createElement('p');
    render(html(Object.assign([reference], { raw: [reference] })), holder);
    const text = holder.textContent;
    if (decoded.size > 1000) decoded.clear();
    // HTML reads the "&not" of "&notable;" and Markdown does not.
    decoded.set(reference, text.length > 1 && text.endsWith(';') ? reference : text);
  }
  return decoded.get(reference)!;
}

export const decodeEntities = (text: string): string => text.replace(entity, decode);
