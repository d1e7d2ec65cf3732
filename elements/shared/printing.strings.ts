import { phrases } from '../base/phrase.js';

export const printStrings = /* @__PURE__ */ phrases({
  printLeftOut: [
    { one: '{count} more row is not printed.', other: '{count} more rows are not printed.' },
    '另有 {count} 行未打印。',
  ],
});
