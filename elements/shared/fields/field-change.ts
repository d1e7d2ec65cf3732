import type { Unreadable } from '../../../registry/forms/field-kinds.js';
import { GenuiEvent, type ChangeDetail } from '../../base/events.js';

/** A `genui-change` for text that stands for no value. The page gets `null`, and the answer learns that it is invalid. */
export class UnreadableInputEvent extends GenuiEvent<ChangeDetail> {
  readonly inputs: Record<string, Unreadable>;

  constructor(name: string, typed: Unreadable) {
    super('genui-change', { values: { [name]: null } });
    this.inputs = { [name]: typed };
  }
}
