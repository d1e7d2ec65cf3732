import { toolName } from '../../../registry/names.js';
import { parseJson } from '../../parse/json.js';
import type { ScriptedAnswer } from '../../providers/bedrock/stand-in/index.js';

/** What the model is told of a spreadsheet. */
interface AttachedSet {
  data_ref: string;
  headers: string[];
  columns: string[];
}

/** The largest totals of the first column of numbers, by the first column of text. */
function chartOf({ data_ref, headers, columns }: AttachedSet): object[] {
  const firstOf = (kind: RegExp): string | undefined =>
    headers.find((header, at) => kind.test(columns[at]!) && /^[a-z]\w*$/i.test(header));
  const [label, figure] = [firstOf(/^(?!number|ISO)/), firstOf(/^number/)];
  if (!label || !figure) return [];
  const query = { by: { [label]: label }, values: { Total: `sum(${figure})` }, sort: '-Total', limit: 10 };
  const rows = { expr: `query(${JSON.stringify(data_ref)}, ${JSON.stringify(query)})` };
  return [{ type: 'chart', chart_type: 'bar', title: `${figure} by ${label}`, data_ref: rows }];
}

/** The scripted answer to a message with a spreadsheet. Nothing if `message` describes none. */
export function answerToUpload(message: string): ScriptedAnswer | undefined {
  const set = parseJson(/^\{"data_ref":.*/m.exec(message)?.[0] ?? '') as AttachedSet | undefined;
  if (!set?.columns) return undefined;
  const blocks = [...chartOf(set), { type: 'table', data_ref: set.data_ref }];
  return {
    content: [
      {
        text: 'Your file is now a data set. This scripted answer only names it, and types none of its rows.',
      },
      { tool: toolName, input: JSON.stringify({ blocks }) },
    ],
  };
}
