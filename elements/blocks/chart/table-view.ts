import { html } from 'lit';
import type { ChartFields } from '../../../registry/charts/schema.js';
import { chartTable } from '../../../registry/charts/table.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { register } from '../../base/register.js';
import { GenuiTable } from '../table/table.js';
import { taskStrings } from './task.strings.js';

/** A chart's data as a table. `literal` tells that its text is not Markdown. */
export function tableView(host: GenuiElement, fields: ChartFields, literal: boolean): unknown {
  register(GenuiTable);
  const { headers, rows } =
    chartTable(fields, {
      name: host.say(taskStrings.chartTask),
      start: host.say(taskStrings.chartStart),
      end: host.say(taskStrings.chartEnd),
      group: host.say(taskStrings.chartGroup),
    }) ?? {};
  return html`<genui-table part="table" .literal=${literal} .headers=${headers} .rows=${rows}></genui-table>`;
}
