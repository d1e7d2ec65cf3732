export { ActionError, offerActions, type ActionResult } from '../../actions/declaration.js';
export { defineAction, type Action, type RunContext } from './action.js';
export { createActionOperations } from './operations.js';
