export { ActionError, type ActionResult } from '../../actions/declaration.js';
export { offerActions } from '../../actions/offer.js';
export { defineAction, type Action, type RunContext } from './action.js';
export { createActionOperations } from './operations.js';
