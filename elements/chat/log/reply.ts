import { ActionError } from '../../../src/actions/declaration.js';
import { readFormMessage } from '../../../src/actions/form-message.js';
import { replyAction, type PageAction } from '../../../src/actions/page-action.js';
import type { ChatClient } from '../../../src/chat/client.js';
import { currentVersion } from '../../../src/wire/turn.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { failureStrings } from '../../stream/stream.strings.js';

/** The chat's `reply`. A form's turn has the key of the press as its id, so the conversation tells whether it was sent. */
export function chatReply(host: GenuiElement, client: ChatClient): PageAction {
  return {
    ...replyAction(() => {}),
    async run(_, { message, form }) {
      if (!form) return client.sendChip(message);
      const failure = await client.sendForm(form.key, message);
      // After any other failure it may have arrived, so the form goes on checking.
      if (failure === 'message_too_long' || failure === 'forbidden' || failure === 'busy')
        throw new ActionError(host.say(failureStrings[failure]));
    },
    recall(key) {
      const turn = client.sentTurn(key);
      return turn && readFormMessage(currentVersion(turn).message).values;
    },
  };
}
