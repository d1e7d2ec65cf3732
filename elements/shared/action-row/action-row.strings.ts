import type { Cause } from '../../../src/actions/state.js';
import { phrases, type Phrase } from '../../base/phrase.js';

export const actionStrings = /* @__PURE__ */ phrases({
  actionInert: ['Not available', '不可用'],
  actionIrreversible: ['This cannot be undone.', '此操作无法撤销。'],
  actionConfirm: ['Confirm', '确认'],
  actionCancel: ['Cancel', '取消'],
  actionRetry: ['Try again', '重试'],
  actionPending: ['Working…', '正在处理…'],
  actionDone: ['Done.', '已完成。'],
  actionConflict: ['This was already sent, with other values.', '此前已提交过，但内容不同。'],
  actionFailed: ['That did not work.', '操作未成功。'],
  actionSlow: ['Still working…', '仍在处理…'],
  actionLost: ['No result came back. Checking whether it went through…', '未收到结果，正在确认是否已完成…'],
  actionDelayed: ['This has not arrived yet.', '尚未送达。'],
  actionAgain: ['Fill in again', '重新填写'],
  actionEarlier: [
    { one: '{count} earlier action', other: '{count} earlier actions' },
    '此前的 {count} 项操作',
  ],
  actionUnsent: ['This was not sent.', '未能发送。'],
  actionInvalid: ['Some of these values were not accepted.', '部分内容未被接受。'],
  actionDenied: ['You are not allowed to send this.', '你无权提交此内容。'],
  actionReconfirm: ['The confirmation is out of date.', '确认已失效。'],
  actionWithdrawn: ['This is no longer available.', '此操作已不可用。'],
  actionExpired: ['This has expired.', '此操作已过期。'],
  actionUnknown: ['It is not known whether this went through.', '无法确定此操作是否已完成。'],
});

export const causeString = (cause: Cause): Phrase =>
  actionStrings[`action${cause[0]!.toUpperCase()}${cause.slice(1)}` as `action${Capitalize<Cause>}`];
