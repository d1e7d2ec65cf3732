import type { Tracer } from '@opentelemetry/api';
import type { Model, Usage } from '../../model/model.js';
import type { AiSdkModel } from '../../providers/ai-sdk/model.js';
import type { DataSources } from '../data/data-sets.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { PerRequest, Settings } from '../http/settings.js';
import type { Feedback } from '../operations/feedback.js';
import type { Tool } from '../tools/tools.js';
import type { FinishedTurn } from './api.js';

/** The handler's options for chat. */
export interface ChatOptions<User extends Identity = Identity> {
  /** Without one, the endpoint serves actions only. */
  model?: Model | AiSdkModel | undefined;
  /** Your instructions to the model. */
  system?: PerRequest<string, User> | undefined;
  /** What the model may look up. */
  tools?: Readonly<Record<string, Tool<User>>> | undefined;
  /** Rows that the model may name in `data_ref`. */
  data?: PerRequest<DataSources<User>, User> | undefined;
  /** Lets readers attach files: all that the model reads, or those of these extensions or media types. */
  attachments?: boolean | readonly string[] | undefined;
  /** Gets each turn once its answer has ended, however that was. */
  onTurn?(turn: FinishedTurn, context: OperationContext<User>): unknown;
  /** With it, readers can rate an answer and add a comment. */
  onFeedback?(feedback: Feedback, context: OperationContext<User>): unknown;
  /** By default, a tracer of the global provider. */
  tracer?: Tracer | undefined;
  /** Gets the token counts of each model call. */
  onUsage?(usage: Usage, context: OperationContext<User>): void;
}

export type ChatSettings<User extends Identity> = Settings &
  Omit<ChatOptions<User>, 'model'> & { model: Model | undefined; identify?: unknown };
