import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { form } from '../../../registry/blocks/form.js';
import type { Field } from '../../../registry/forms/field-kinds.js';
import { asksForPassword } from '../../../registry/forms/form-fields.js';
import type { GatedAction } from '../../../src/actions/gated-action.js';
import { isFinal, isUnresolved } from '../../../src/actions/state.js';
import { isObject } from '../../../src/parse/json.js';
import type { ActionRequest } from '../../../src/wire/action-protocol.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { buttonLooks } from '../../shared/action-row/button.styles.js';
import { enclosingStream } from '../../shared/action-row/enclosing.js';
import { ActionRow, rowStyles } from '../../shared/action-row/row.js';
import { choiceStyles } from '../../shared/fields/choice.styles.js';
import { FieldSet, own } from '../../shared/fields/field-set.js';
import { formStrings } from '../../shared/fields/fields.strings.js';
import { fieldStyles } from '../../shared/fields/fields.styles.js';
import { problemOf } from '../../shared/fields/problems.js';
import { titled } from '../../shared/titled.js';
import { formStyles } from './form.styles.js';
import { toParam, type Wanted } from './params.js';
import { refusalText } from './refusal.js';
import { asSent } from './sent.js';
import { stepsOf, titleOf, type Step } from './steps.js';
import { summaryOf } from './summary.js';

/** Beside the fields' values, the view state has the page of the step on show under this key. */
const pageKey = '#page';

/** The second click of a double click would land on the button of the step that has just come. */
const ignoreSecondClick = (event: MouseEvent): unknown => event.detail > 1 && event.preventDefault();

/**
 * Fields whose values become the params of one action. `viewState` holds what was typed, by field name.
 *
 * @fires genui-action - Its action has changed state.
 * @fires genui-change - The reader has changed a field.
 * @csspart base
 * @csspart title
 * @csspart field - A label, its control and its messages.
 * @csspart label
 * @csspart control
 * @csspart option - One of a group of choices.
 * @csspart clear - Empties an optional group of radio buttons.
 * @csspart reading - A slider's value, with its unit.
 * @csspart help
 * @csspart error
 * @csspart step-title
 * @csspart step-count
 * @csspart back
 * @csspart next
 * @csspart actions - The row that holds the submit button.
 * @csspart inert - The submit label, while the form cannot be sent.
 * @csspart button - The submit button.
 * @csspart status - What became of the submit.
 * @csspart again - Opens a sent form whose computed params have changed.
 * @csspart dialog - The confirmation of an irreversible action.
 * @csspart confirm
 * @csspart cancel
 */
export class GenuiForm extends blockElement(form) {
  static override styles = [baseStyles, rowStyles, buttonLooks, fieldStyles, choiceStyles, formStyles];

  readonly #row = new ActionRow(this);
  /** What the form itself found wrong with each field, by its name. */
  readonly #errors = new Map<string, string>();
  readonly #fields = new FieldSet(this);

  protected override render(): unknown {
    const fields = this.fields ?? [];
    // Made now so that the gates load, but shown last, or each new field would push it down.
    const row = this.#row.render([this.#request(fields)]);
    const { state, busy } = this.#action ?? {};
    const over = !!state && isFinal(state);
    const locked = over || (!!state && isUnresolved(state));
    // Another tab, or an attempt whose response was lost, may have sent other values than are typed here.
    const conditional = this.status.live?.conditionalFields;
    this.#fields.fixed = locked && state.sent ? asSent(fields, state.sent, conditional) : undefined;
    const { steps, at } = this.#progress;
    const count =
      steps.length > 1 && !over && !this.status.streaming
        ? html`<span class="count" part="step-count"
            >${this.say(formStrings.formStep, { step: at + 1, count: steps.length })}</span
          >`
        : nothing;
    const inputs = html`<fieldset
      class="fields"
      aria-label=${withoutMarks(this, this.title) || nothing}
      ?disabled=${locked || !!busy}
    >
      ${repeat(
        over ? steps : steps.slice(at, at + 1),
        ({ page }) => page,
        (step) => this.#renderStep(step, count),
      )}
    </fieldset>`;
    const isLast = locked || at >= steps.length - 1;
    const footer = html`<div class="footer">
      ${
        at && !locked
          ? html`<button class="button" part="back" type="button" @click=${() => this.#goTo(steps[at - 1]!)}>
              ${this.say(formStrings.formBack)}
            </button>`
          : nothing
      }
      ${
        isLast
          ? row
          : html`<button class="button primary" part="next" @click=${ignoreSecondClick}>
              ${this.say(formStrings.formNext)}
            </button>`
      }
      ${steps[at]?.page ? nothing : count}
    </div>`;
    return this.whenLoaded(
      html`<form
        class="panel"
        part="base"
        title=""
        novalidate
        @submit=${(event: Event) => this.#submit(event)}
        @input=${this.#fields.edited}
        @change=${this.#fields.finished}
        @focusout=${this.#fields.finished}
      >
        ${titled(this, inputs)} ${this.status.streaming ? nothing : footer}
      </form>`,
    );
  }

  /** Only a step with a `page` has a heading, as one that came with a later step would push the first down. */
  #renderStep(step: Step, count: unknown): unknown {
    const heading = html`<p class="step-title" part="step-title">
      <bdi>${inline(this, titleOf(step))}</bdi>${count}
    </p>`;
    return html`<div
      class="step"
      role=${step.page ? 'group' : nothing}
      aria-label=${withoutMarks(this, step.page) || nothing}
    >
      ${step.page ? heading : nothing}
      ${this.#fields.render(
        (field) => ({ error: this.#errorOf(field), integer: this.#wanted(field).type === 'integer' }),
        step.fields,
      )}
    </div>`;
  }

  /** The steps, and the place of the one on show. */
  get #progress(): { steps: Step[]; at: number } {
    const steps = stepsOf(this.fields ?? [], this.#fields.shown);
    const page = own(Object(this.viewState), pageKey);
    return {
      steps,
      at: Math.max(
        0,
        steps.findIndex((step) => step.page === page),
      ),
    };
  }

  get #action(): GatedAction | undefined {
    return this.#row.live?.entries[0]?.action;
  }

  #request(fields: Field[]): ActionRequest {
    const { action, submit_label } = this;
    const open = fields.map(({ name }) => name);
    const names = new Set(open);
    const fixed = action?.params;
    return {
      // With no type it fails gate 1.
      type: fields.some(asksForPassword) ? '' : (action?.type ?? ''),
      label: submit_label || action?.label || this.say(formStrings.formSubmit),
      // A field that is left empty must not send a value that the reader never saw.
      params: isObject(fixed)
        ? Object.fromEntries(Object.entries(fixed).filter(([name]) => !names.has(name)))
        : fixed,
      open,
      computed: this.status.live?.computedParams(action ?? {}),
    };
  }

  #errorOf(field: Field): string | undefined {
    if (this.#fields.fixed) return undefined;
    // The page or a pick may have changed the field since it was checked.
    if (this.#errors.has(field.name)) this.#check(field);
    // A form whose params need an invalid field has no button to press, so the reader is told at once.
    const isStuck = this.status.live?.computedParams(this.action ?? {})?.incomplete;
    const problem = isStuck ? problemOf(this, field, this.#fields.held(field)) : undefined;
    return this.#errors.get(field.name) ?? problem ?? this.#refusalOf(field);
  }

  /** The action's refusal stays by a field for as long as the field holds the value that was refused. */
  #refusalOf(field: Field): string | undefined {
    const { name } = field;
    const { fields, sent } = this.#action?.state ?? {};
    const message = own(fields, name);
    if (message === undefined) return undefined;
    const value = this.#paramOf(field);
    if (`${value}` !== `${own(sent, name)}`) return undefined;
    return message || refusalText(this, value, this.#wanted(field));
  }

  #wanted({ name }: Field): Wanted {
    const verdict = this.#action?.verdict;
    return verdict?.status === 'allowed'
      ? { ...own(verdict.rules, name), type: own(verdict.types, name) }
      : {};
  }

  #paramOf(field: Field): unknown {
    return toParam(field, this.#fields.entered(field), this.#wanted(field));
  }

  /** Notes what is wrong with a field, and returns whether nothing is. */
  #check(field: Field): boolean {
    const entered = this.#fields.entered(field);
    const isEmpty = entered === false || !`${entered}`.trim();
    const problem =
      problemOf(this, field, this.#fields.held(field)) ??
      (field.required && isEmpty ? this.say(formStrings.formRequired) : undefined);
    if (problem) this.#errors.set(field.name, problem);
    else this.#errors.delete(field.name);
    return !problem;
  }

  /** Shows a step, and gives the focus to `field` or else to the step. */
  async #goTo({ page }: Step, field?: Field): Promise<void> {
    if (this.#progress.steps.length > 1) this.#fields.keep(pageKey, page);
    this.requestUpdate();
    await this.updateComplete;
    // Not to its first input, which would raise a phone's keyboard.
    const step = this.renderRoot.querySelector<HTMLElement>('.step')!;
    if (!field) step.tabIndex = -1;
    (field ? this.#fields.inputs(field)[0] : step)?.focus();
  }

  #send(fields: Field[]): Promise<void> {
    const params = fields.map((field) => [field.name, this.#paramOf(field)] as const);
    const heading = this.title || this.#request(fields).label!;
    return this.#row.live!.press(0, {
      values: Object.fromEntries(params.filter(([, value]) => value !== undefined)),
      summary: summaryOf(
        this,
        heading,
        fields.map((field) => [field, this.#fields.entered(field)]),
      ),
    });
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    if (this.status.streaming) return;
    this.#fields.finishAll();
    // Computed params, and the fields that show, must be those of the last keystroke.
    if (this.#fields.isAhead) await enclosingStream(this)?.updateComplete;
    const { steps, at } = this.#progress;
    // A form that is locked on a lost press sends that again.
    const { fixed } = this.#fields;
    if (fixed) return this.#row.live?.canPress(0) ? this.#send(fixed.fields) : undefined;
    const next = steps[at + 1];
    if (!next && !this.#row.live?.canPress(0)) return;
    // A later answer may have shown a field of an earlier step.
    const passed = steps.slice(0, at + 1).flatMap(({ fields }) => fields);
    if (passed.map((field) => this.#check(field)).every(Boolean)) {
      if (next) return this.#goTo(next);
      await this.#send(passed);
    }
    const first = passed.find((field) => this.#errorOf(field));
    if (first)
      await this.#goTo(
        steps.find(({ fields }) => fields.includes(first))!,
        first,
      );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-form': GenuiForm;
  }
}
