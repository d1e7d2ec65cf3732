import { phrases } from '../base/phrase.js';

export const chatStrings = /* @__PURE__ */ phrases({
  chatTitle: ['Assistant', '助手'],
  welcome: ['How can I help?', '有什么可以帮你？'],
  conversation: ['Conversation', '对话'],
  message: ['Message', '消息'],
  messagePlaceholder: ['Ask anything', '请输入问题'],
  sendMessage: ['Send', '发送'],
  stopAnswer: ['Stop', '停止'],
  retryAnswer: ['Retry', '重试'],
  copyAnswer: ['Copy', '复制'],
  answerCopied: ['Copied', '已复制'],
  answerNotCopied: ['Could not copy', '无法复制'],
  answerStopped: ['Stopped', '已停止'],
  answering: ['Answering', '正在回答'],
  youSaid: ['You said:', '你说：'],
  newConversation: ['New conversation', '新对话'],
  goToLatest: ['Go to the latest message', '回到最新消息'],
  openChat: ['Open the chat', '打开对话'],
  closeChat: ['Close the chat', '关闭对话'],
  notSaved: [
    'This browser cannot keep all of this conversation after a reload.',
    '刷新后，此浏览器无法保留完整对话。',
  ],
});
