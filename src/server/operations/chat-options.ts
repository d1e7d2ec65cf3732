import type { Meter, Tracer } from '@opentelemetry/api';
import type { Model, Usage } from '../../model/model.js';
import type { AiSdkModel } from '../../providers/ai-sdk/model.js';
import type { Rating } from '../../wire/turn.js';
import type { Agent, TurnReport } from '../agent/agent.js';
import type { ConversationTurn } from '../conversations/conversation-turn.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { PerRequest } from '../http/settings.js';
import type { McpServerOptions } from '../tools/mcp-servers.js';

/** A turn whose answer has just ended. */
export interface FinishedTurn extends ConversationTurn, TurnReport {}

export interface Feedback {
  /** Absent when the reader has taken their rating back. */
  rating: Rating | undefined;
  comment: string | undefined;
  /** With the version that was rated. */
  turn: ConversationTurn;
}

/** The handler's options for chat. */
export interface ChatOptions<User extends Identity = Identity> {
  /** Without one, the endpoint serves actions only. */
  model?: Model | AiSdkModel | undefined;
  /** An agent of your own, from `agUiAgent`, in the place of `model`. */
  agent?: Agent<User> | undefined;
  /** Servers whose tools the model may call, by name. */
  mcpServers?: Readonly<Record<string, McpServerOptions<User>>> | undefined;
  /** Your instructions to the model. */
  system?: PerRequest<string, User> | undefined;
  /** Lets readers attach files: all that the model reads, or those of these extensions or media types. */
  attachments?: boolean | readonly string[] | undefined;
  /** Lets users share a saved answer by a link, with anyone who is signed in or whom the function allows. */
  sharing?:
    boolean | ((owner: Identity, viewer: OperationContext<User>) => boolean | Promise<boolean>) | undefined;
  /** Gets each turn once its answer has ended, however that was. */
  onTurn?(turn: FinishedTurn, context: OperationContext<User>): unknown;
  /** With it, readers can rate an answer and add a comment. */
  onFeedback?(feedback: Feedback, context: OperationContext<User>): unknown;
  /** Gets the token counts of each model call. */
  onUsage?(usage: Usage, context: OperationContext<User>): void;
  /** By default, those of the global OpenTelemetry provider. */
  tracer?: Tracer | undefined;
  meter?: Meter | undefined;
}
