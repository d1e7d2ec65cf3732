export { ActionError, offerActions, type ActionResult } from '../../src/actions/declaration.js';
export {
  definePageAction,
  replyAction,
  type PageAction,
  type PageActionContext,
  type PageActions,
} from '../../src/actions/page-action.js';
export type { ActionInput } from '../../src/actions/protocol.js';
export type { ActionDetail } from './event.js';
