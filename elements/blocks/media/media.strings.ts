import { phrases } from '../../base/phrase.js';

export const mediaStrings = /* @__PURE__ */ phrases({
  mediaPlayAudio: ['Play audio', '播放音频'],
  mediaPlayVideo: ['Play video', '播放视频'],
  mediaFailed: ['This could not be played.', '无法播放。'],
});
