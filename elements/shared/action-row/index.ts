export { ActionError, type ActionResult } from '../../../src/actions/declaration.js';
export { offerActions } from '../../../src/actions/offer.js';
export {
  definePageAction,
  replyAction,
  type PageAction,
  type PageActionContext,
  type PageActions,
} from '../../../src/actions/page-action.js';
export type { ActionInput } from '../../../src/wire/action-protocol.js';
export type { ActionDetail } from './event.js';
