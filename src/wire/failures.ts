/** What a reader is told when an answer fails, in English and Simplified Chinese, by the wire's error code. */
export const failures = {
  failed: ['Something went wrong before this answer was finished.', '回答未完成，出现了问题。'],
  busy: ['The assistant is busy. Try again in a moment.', '助手正忙，请稍后再试。'],
  unavailable: ['The assistant is not available right now.', '助手暂时不可用。'],
  disconnected: ['The connection was lost before this answer was finished.', '回答完成前连接已中断。'],
  stalled: ['This answer took too long and was stopped.', '回答超时，已停止。'],
  truncated: ['This answer reached its length limit.', '回答已达到长度上限。'],
  blocked: ['This answer was stopped by a content filter.', '回答已被内容过滤器拦截。'],
  forbidden: ['You do not have access to this assistant.', '你无权使用此助手。'],
  message_too_long: ['That message is too long.', '消息过长。'],
  conversation_full: ['This conversation is too long. Start a new one.', '对话过长，请开始新对话。'],
  unreadable_file: ['The assistant could not read an attached file.', '助手无法读取附件。'],
  too_large: ['This answer is too large to show in full.', '回答过大，无法完整显示。'],
  paused: ['The assistant has paused and is waiting for a reply.', '助手已暂停，正在等待回复。'],
  approval_closed: ['That request for approval is no longer open.', '该批准请求已失效。'],
  over_budget: ['You have reached today’s limit for this assistant.', '你已达到今天使用此助手的上限。'],
} as const;

export type FailureCode = keyof typeof failures;

/** A known code gets its own sentence. An app's own code gets `message`. */
export function failureEvent(
  code: FailureCode | (string & {}),
  message = '',
): { type: 'error'; code: string; message: string } {
  if (Object.hasOwn(failures, code))
    return { type: 'error', code, message: failures[code as FailureCode][0] };
  return { type: 'error', code: String(code), message: message || failures.failed[0] };
}
