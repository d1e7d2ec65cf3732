import { failures } from '../../src/wire/failures.js';
import { phrases } from '../base/phrase.js';

export const streamStrings = /* @__PURE__ */ phrases({
  viewRawData: ['View raw data', '查看原始数据'],
  incomplete: ['This part is incomplete.', '此部分不完整。'],
  notShown: ['This part could not be shown.', '此部分无法显示。'],
  neverFilled: ['This part did not arrive.', '此部分未能送达。'],
  dataMissing: ['The data for this part is not available.', '此部分的数据不可用。'],
  emptyAnswer: ['There is nothing to show for this answer.', '此回答没有可显示的内容。'],
  stopped: ['This answer was stopped.', '回答已停止。'],
  answerReady: ['The answer is ready.', '回答已完成。'],
  showMore: ['Show {count} more', '显示其余 {count} 项'],
});

export const failureStrings = /* @__PURE__ */ phrases(failures);
