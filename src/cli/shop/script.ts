import { toolName } from '../../../registry/names.js';
import type { Script } from '../../providers/bedrock/stand-in/index.js';
import { demoAnswers, followUps, type DemoAnswer } from './answers.js';
import { asLine } from './dashboard.js';
import { lookup } from './help-pages.js';
import { imageFolder } from './images.js';
import { restock } from './restock.js';
import type { Shop } from './shop.js';
import { answerToUpload } from './upload.js';

const unmatched: DemoAnswer = {
  ...followUps,
  text: 'The answers here are scripted, and there is none for that message. Try one of these.',
};

export function answerFor(prompt: string): DemoAnswer {
  const words = prompt.normalize('NFKC').toLowerCase();
  const hits = demoAnswers.map(({ keywords }) => words.match(keywords)?.length ?? 0);
  const most = Math.max(...hits);
  // Nearly any prompt may mention products, so on a tie the more particular answer, which comes later, wins.
  return most ? demoAnswers[hits.lastIndexOf(most)]! : unmatched;
}

/** As a real model would, it takes the address of the pictures from the system prompt. */
export const demoScript =
  (shop: Shop): Script =>
  ({ prompt, body, toolResults }) => {
    const latest = body.messages?.at(-1)?.content ?? [];
    const upload = answerToUpload(latest.map(({ text }) => text).join('\n'));
    if (upload) return upload;
    const files = latest.filter(({ image, document }) => image ?? document).length;
    if (files)
      return {
        content: [
          {
            text: `${files > 1 ? `Your ${files} files` : 'Your file'} reached the model. Its answers here are scripted, so it cannot say more.`,
          },
        ],
      };
    const [result] = toolResults;
    if (result?.tool === 'order_stock') return restock.answer(result.text);
    if (restock.keywords.test(prompt)) return restock.call;
    if (asLine.keywords.test(prompt)) return asLine.answer;
    if (lookup.keywords.test(prompt)) return toolResults.length ? lookup.answer : lookup.call;
    const { text, input, update } = answerFor(prompt);
    const [, folder = imageFolder] = /"image":"([^"]*\/)/.exec(body.system?.[0]?.text ?? '') ?? [];
    return {
      content: [
        { text },
        { tool: toolName, input: (update?.(shop) ?? input).replaceAll(imageFolder, () => folder) },
      ],
    };
  };
